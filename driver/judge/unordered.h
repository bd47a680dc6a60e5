// Comparing outputs whose words, or whose lines, may come in any order.
#pragma once

#include <optional>
#include <string_view>

#include "driver/core/comparison.h"

namespace refute {

// The difference marks a word or line that is missing, and one that is extra. Where there is none
// of a kind, it marks the end of that output. O(n log n).
std::optional<Difference> unordered_difference(std::string_view expected, std::string_view actual,
                                               const Comparison& comparison);

}  // namespace refute
