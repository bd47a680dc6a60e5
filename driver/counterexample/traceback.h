#pragma once

#include <optional>
#include <string_view>

#include "driver/core/runner.h"
#include "driver/core/verdict.h"

namespace refute {

// The uncaught exception of a Python or Java program, at the innermost line of its own file.
std::optional<Finding> exception_in(std::string_view errors, const Program& program);

}  // namespace refute
