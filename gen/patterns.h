// Values that find bugs: equal values, end points, values near an overflow, and the classic orders.
// The testlib proxy compiles this file inside users' validators, so it must stay C++17.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "gen/random.h"

namespace refute {

using Wide = __int128_t;  // holds the sum or the product of two 64-bit values
using ValueList = std::vector<std::int64_t>;

// Which values of a range are drawn.
enum class Spread { uniform, small, low, high, ends, few, skewed, magnitudes, overflow, mixed };

// The order of the values in a list.
enum class ValuePattern {
  none,
  ascending,
  descending,
  nearly_sorted,
  organ_pipe,  // 1 3 5 4 2
  zigzag,      // 1 5 2 4 3
  periodic,
  palindrome,
  staircase,  // each value is one more than the value before it
};

// How the values of one variable are drawn in a whole input. The default is uniform.
struct ValueStyle {
  Spread spread = Spread::uniform;
  ValuePattern pattern = ValuePattern::none;
  std::uint64_t variety = 2;  // how many values a narrow spread has
  std::uint64_t seed = 0;     // picks those values, so that variables of one style share them
};

inline constexpr ValueStyle kHighestValues = {.spread = Spread::high, .variety = 1};
inline constexpr ValueStyle kLowestValues = {.spread = Spread::low, .variety = 1};

// Near these numbers, a type or a square overflows, or a usual modulus is reached.
inline constexpr std::array<std::int64_t, 14> kOverflowPoints = {
    1 << 7,    1 << 8,        1 << 15,   1 << 16,       46341,     1 << 24,   998'244'353,
    1LL << 30, 1'000'000'007, 1LL << 31, 3'037'000'500, 1LL << 32, 1LL << 53, 1LL << 62};

// An `extreme` style is more likely to slow a program down.
inline ValueStyle draw_style(Random& random, bool extreme) {
  using S = Spread;
  using P = ValuePattern;
  static constexpr std::array kSpreads = {
      S::uniform, S::uniform, S::uniform, S::small,      S::small,    S::small,
      S::small,   S::low,     S::high,    S::high,       S::ends,     S::few,
      S::few,     S::skewed,  S::skewed,  S::magnitudes, S::overflow, S::mixed};
  static constexpr std::array kExtremeSpreads = {
      S::uniform, S::uniform, S::uniform, S::uniform, S::low, S::high, S::ends, S::few, S::skewed};
  static constexpr std::array kPatterns = {
      P::ascending, P::ascending,  P::descending, P::descending, P::organ_pipe,   P::zigzag,
      P::periodic,  P::palindrome, P::staircase,  P::staircase,  P::nearly_sorted};
  static constexpr std::array kVarieties = {1, 2, 2, 3, 3, 4, 5, 8, 12, 30};
  ValueStyle style;
  style.seed = random.next();
  style.spread = extreme ? random.pick(kExtremeSpreads) : random.pick(kSpreads);
  style.variety = extreme ? random.between(1, 2) : random.pick(kVarieties);
  if (random.chance(extreme ? 0.7 : 0.25)) style.pattern = random.pick(kPatterns);
  return style;
}

// Puts existing values into the style's pattern. With `distinct`, it never copies a value.
inline void arrange(Random& random, const ValueStyle& style, bool distinct, ValueList& values) {
  const std::size_t count = values.size();
  if (style.pattern == ValuePattern::periodic || style.pattern == ValuePattern::palindrome) {
    for (std::size_t i = 0; i < count && !distinct; ++i) {
      const bool periodic = style.pattern == ValuePattern::periodic;
      values[i] = values[periodic ? i % (style.variety + 1) : std::min(i, count - 1 - i)];
    }
    return;
  }
  if (style.pattern == ValuePattern::none || count < 2) return;
  std::sort(values.begin(), values.end());
  if (style.pattern == ValuePattern::descending) std::reverse(values.begin(), values.end());
  if (style.pattern == ValuePattern::nearly_sorted) {
    std::swap(values[random.below(count)], values[random.below(count)]);
  }
  if (style.pattern != ValuePattern::organ_pipe && style.pattern != ValuePattern::zigzag) return;
  const ValueList sorted = values;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t from_the_ends = i % 2 == 0 ? i / 2 : count - 1 - i / 2;
    if (style.pattern == ValuePattern::zigzag) {
      values[i] = sorted[from_the_ends];
    } else {
      values[from_the_ends] = sorted[i];
    }
  }
}

// A value in [low, high], which must not be empty.
inline std::int64_t draw_value(Random& random, const ValueStyle& style, std::int64_t low,
                               std::int64_t high) {
  const auto within = [&](Wide value) {
    return low <= value && value <= high ? std::int64_t(value) : random.between(low, high);
  };
  const auto common_value = [&](std::uint64_t which) {
    return Random(style.seed, which).between(low, high);
  };
  const Wide simplest = std::clamp<std::int64_t>(0, low, high);
  const auto away_from_simplest = [&](Wide distance) {
    const bool down = simplest == high || (simplest > low && random.chance(0.5));
    return within(down ? simplest - distance : simplest + distance);
  };
  switch (style.spread) {
    case Spread::small:
      return away_from_simplest(random.below(style.variety + 1));
    case Spread::low:
      return within(Wide{low} + random.below(style.variety));
    case Spread::high:
      return within(Wide{high} - random.below(style.variety));
    case Spread::ends:
      return random.chance(0.5) ? low : high;
    case Spread::few:
      return common_value(random.below(style.variety));
    case Spread::skewed:
      return random.below(style.variety + 2) == 0 ? random.between(low, high) : common_value(0);
    case Spread::magnitudes: {
      const auto width = std::uint64_t(Wide{high} - low);
      const auto bits = random.below(width == 0 ? 1 : 65 - __builtin_clzll(width));
      return away_from_simplest(bits == 0 ? 0 : random.next() >> (64 - bits));
    }
    case Spread::overflow: {
      const auto reached = std::upper_bound(kOverflowPoints.begin(), kOverflowPoints.end(),
                                            std::max(-Wide{low}, Wide{high}) + 1);
      if (reached == kOverflowPoints.begin()) return random.between(low, high);
      const Wide point = kOverflowPoints.at(random.below(reached - kOverflowPoints.begin())) +
                         random.between(-1, 1);
      return within(low < 0 && random.chance(0.5) ? -point : point);
    }
    case Spread::mixed: {
      ValueStyle other = style;
      other.spread = static_cast<Spread>(random.below(static_cast<int>(Spread::mixed)));
      return draw_value(random, other, low, high);
    }
    default:
      return random.between(low, high);
  }
}

// With `distinct`, [low, high] must hold at least `count` values.
inline ValueList draw_values(Random& random, const ValueStyle& style, std::int64_t low,
                             std::int64_t high, std::size_t count, bool distinct) {
  ValueList values(count);
  if (count == 0) return values;
  if (style.pattern == ValuePattern::staircase) {
    // Two staircases that are one step apart make the edges of a path.
    const Wide steps = Wide{high} - low + 1;
    Wide step = random.below(2);
    for (std::int64_t& value : values) value = std::int64_t(low + step++ % steps);
    return values;
  }
  // Distinct values are drawn from a shorter range, then sorted, and then moved apart.
  const std::int64_t top = distinct ? std::int64_t(Wide{high} - (count - 1)) : high;
  for (std::int64_t& value : values) value = draw_value(random, style, low, top);
  if (distinct) {
    std::sort(values.begin(), values.end());
    for (std::size_t i = 0; i < count; ++i) values[i] += static_cast<std::int64_t>(i);
    random.shuffle(values);
  }
  arrange(random, style, distinct, values);
  return values;
}

}  // namespace refute
