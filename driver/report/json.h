#pragma once

#include <string>

#include "driver/core/result.h"
#include "driver/core/slow_result.h"

namespace refute {

// One object and a line end, for programs.
std::string json_report(const Result& result);

// The object of json_report, with "slowest", "crash" and "curve" added.
std::string slow_json_report(const SlowResult& result);

}  // namespace refute
