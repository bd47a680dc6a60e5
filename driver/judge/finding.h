#pragma once

#include <optional>
#include <string>

#include "driver/core/verdict.h"

namespace refute {

// What a sanitizer build reported on standard error, and where in the user's own code.
std::optional<Finding> parse_finding(const std::string& errors);

// A sanitizer build needs more stack and memory, so running out of them proves nothing.
bool is_about_resources(const Finding& finding);

}  // namespace refute
