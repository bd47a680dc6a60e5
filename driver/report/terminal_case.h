// One failing input and what the programs made of it.
#pragma once

#include "driver/core/result.h"
#include "driver/report/layout.h"
#include "driver/report/style.h"

namespace refute {

// The input, both outputs and the picture, side by side where they fit; then the solution's logs.
Block case_block(const Counterexample& counterexample, const Style& style);

// `file` is where the whole input is. Where there is none, more of it is shown.
Block input_block(std::string_view input, std::string_view file, const Style& style);

}  // namespace refute
