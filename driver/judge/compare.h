#pragma once

#include <optional>
#include <string_view>

#include "driver/core/comparison.h"

namespace refute {

// Nothing if the outputs match.
std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison);

}  // namespace refute
