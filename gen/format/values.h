// Values that find bugs: equal ones, end points, those near overflow, and the classic orders.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gen/random.h"
#include "gen/size.h"

namespace refute::format {

enum class Spread { uniform, small, low, high, ends, few, skewed, magnitudes, overflow, mixed };

enum class Pattern {
  none,
  ascending,
  descending,
  nearly_sorted,
  organ_pipe,
  zigzag,
  periodic,
  palindrome,
  staircase,
};

// How the values of one variable are drawn throughout an input. The default is uniform.
struct Style {
  Spread spread = Spread::uniform;
  Pattern pattern = Pattern::none;
  std::uint64_t variety = 2;  // how many values a narrow spread has
  std::uint64_t seed = 0;     // picks those values, so that variables of one style share them
};

Style draw_style(Random& random, Size size);

// In [low, high], which must not be empty.
std::int64_t draw_value(Random& random, const Style& style, std::int64_t low, std::int64_t high);

// With `distinct`, [low, high] must hold `count` values.
std::vector<std::int64_t> draw_values(Random& random, const Style& style, std::int64_t low,
                                      std::int64_t high, std::size_t count, bool distinct);

std::string draw_big_integer(Random& random, Size size, std::string_view low,
                             std::string_view high);

}  // namespace refute::format
