#pragma once

#include <string>

#include "driver/core/result.h"

namespace refute {

// JUnit XML, for CI.
std::string junit_report(const Result& result);

}  // namespace refute
