// Shows one failing input, what the programs printed for it, and the facts about it.
#pragma once

#include "driver/core/result.h"
#include "driver/report/facts.h"
#include "driver/report/layout.h"
#include "driver/report/style.h"

namespace refute {

// The input, both outputs and the picture, side by side where they fit; then the solution's logs.
Block case_block(const Counterexample& counterexample, const Style& style);

// `file` holds the whole input. If it is empty, more of the input is shown.
Block input_block(std::string_view input, std::string_view file, const Style& style);

// Labels in a column, and the texts beside them.
Block facts_block(const std::vector<Fact>& facts, const Style& style);

}  // namespace refute
