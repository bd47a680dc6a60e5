// Finds a limit with few questions, by trying the limits that statements usually have first.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace refute::inference {

using IsWithin = std::function<bool(std::int64_t)>;

// The largest number for which `is_within` holds, given that it holds for `good`. The landmarks are
// tried in ascending order until one fails, and no number beyond the last one is tried.
std::int64_t find_largest(std::int64_t good, std::span<const std::int64_t> landmarks,
                          const IsWithin& is_within);

}  // namespace refute::inference
