#pragma once

#include <string>

#include "driver/core/result.h"

namespace refute {

// One object and a line end, for programs.
std::string json_report(const Result& result);

}  // namespace refute
