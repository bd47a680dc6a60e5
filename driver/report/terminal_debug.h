#pragma once

#include <string>
#include <string_view>

#include "driver/core/verdict.h"
#include "driver/report/style.h"

namespace refute {

// The report of `refute debug`: the input in `file`, all that the run printed, and how it ended.
std::string terminal_debug_run(const std::string& file, std::string_view input,
                               const Judgement& run, const Style& style);

}  // namespace refute
