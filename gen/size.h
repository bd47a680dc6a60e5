#pragma once

#include <cstdint>

namespace refute {

// How large an input a generator is asked for.
struct Size {
  // No count (of elements, rows or tests) is above this, unless its lower limit forces it. The
  // whole input holds at most a few times this many values.
  std::uint64_t cap = 8;
  // Make counts as large as the cap and the limits allow, in shapes that slow programs down.
  bool extreme = false;
};

}  // namespace refute
