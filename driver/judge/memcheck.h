#pragma once

#include <string_view>

#include "driver/core/runner.h"
#include "driver/core/verdict.h"

namespace refute {

// Adds what valgrind says of unset memory: the line of the source that first uses such a value, and
// the line that the memory comes from. Any other report changes nothing.
void add_memcheck_lines(Finding& finding, const Program& program, std::string_view report);

}  // namespace refute
