#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "gen/field_ranges.h"
#include "gen/patterns.h"

namespace refute {

// Wishes for one generated input. Each is followed only where the format's rules allow it. With
// none, the generator makes the seed's numbered cases.
struct Bias {
  UpperLimits most;
  // Numbers that are not sizes stay this close to their simplest value.
  std::optional<std::int64_t> spread;
  // Numbers that are not sizes are taken from the pool, with this probability. All fields share it.
  ValueList pool;
  double pool_share = 0;
  ValueList sizes;  // the preferred counts and lengths
  // Each field takes one of these styles, and a graph takes its shape from a random stream of its
  // own. So one seed gives the same kind of input at every size.
  std::vector<ValueStyle> styles;
  std::bitset<128> banned_letters;  // in words, and in the members of a set
  // In each `one of`, nearly all rounds take this line, so that a stack or a set grows large.
  std::optional<std::size_t> usual_line;
  // The values of a list get similar shares of a limited sum. Otherwise the first few use it up.
  bool shares_sums = false;
  // These two are for extreme inputs.
  bool has_largest_tests = false;  // even if that leaves room for only a few
  bool has_largest_single_values = false;
};

}  // namespace refute
