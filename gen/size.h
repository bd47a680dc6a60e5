#pragma once

#include <cstddef>
#include <cstdint>

namespace refute {

// No search asks for a larger cap. It allows a grid of 2000 by 2000.
constexpr std::uint64_t kLargestCap = 4'000'000;

// How large an input a generator is asked for.
struct Size {
  // No count (of elements, rows or tests) is above this, unless its lower limit forces it. The
  // whole input holds at most a few times this many values.
  std::uint64_t cap = 8;
  // Make counts as large as the cap and the limits allow, in shapes that slow programs down.
  bool extreme = false;
  // A format gives up on a longer input, as it always does past the limit on any input.
  std::size_t most_bytes = SIZE_MAX;
};

}  // namespace refute
