#pragma once

#include <string>

#include "driver/core/slow_result.h"
#include "driver/report/json.h"
#include "driver/report/style.h"

namespace refute {

// The verdict, and a plot of time and memory against the input's size.
std::string slow_terminal_report(const SlowResult& result, const Style& style);

}  // namespace refute
