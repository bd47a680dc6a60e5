#pragma once

#include <string>
#include <string_view>

#include "driver/core/verdict.h"

namespace refute {

// Adds what valgrind says of unset memory: the line of `source` that first uses such a value, and
// the line that the memory comes from. Any other report changes nothing.
void add_memcheck_lines(Finding& finding, const std::string& source, std::string_view report);

}  // namespace refute
