#include "gen/format/values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "gen/format/decimal.h"
#include "gen/format/expression.h"

namespace refute::format {
namespace {

using Values = std::vector<std::int64_t>;

std::uint64_t width_of(std::int64_t low, std::int64_t high) {
  return static_cast<std::uint64_t>(Wide{high} - low);
}

// Where a type, a square or a usual modulus runs out.
constexpr std::array<std::int64_t, 14> kBrinks = {
    1 << 7,    1 << 8,        1 << 15,   1 << 16,       46341,     1 << 24,   998'244'353,
    1LL << 30, 1'000'000'007, 1LL << 31, 3'037'000'500, 1LL << 32, 1LL << 53, 1LL << 62};

void arrange(Random& random, const Style& style, bool distinct, Values& values) {
  const std::size_t count = values.size();
  if (style.pattern == Pattern::periodic || style.pattern == Pattern::palindrome) {
    for (std::size_t i = 0; i < count && !distinct; ++i) {
      const bool periodic = style.pattern == Pattern::periodic;
      values[i] = values[periodic ? i % (style.variety + 1) : std::min(i, count - 1 - i)];
    }
    return;
  }
  if (style.pattern == Pattern::none || count < 2) return;
  std::sort(values.begin(), values.end());
  if (style.pattern == Pattern::descending) std::reverse(values.begin(), values.end());
  if (style.pattern == Pattern::nearly_sorted) {
    std::swap(values[random.below(count)], values[random.below(count)]);
  }
  if (style.pattern != Pattern::organ_pipe && style.pattern != Pattern::zigzag) return;
  const Values sorted = values;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t from_the_ends = i % 2 == 0 ? i / 2 : count - 1 - i / 2;
    if (style.pattern == Pattern::zigzag) {
      values[i] = sorted[from_the_ends];
    } else {
      values[from_the_ends] = sorted[i];
    }
  }
}

}  // namespace

Style draw_style(Random& random, Size size) {
  using enum Spread;
  using enum Pattern;
  static constexpr std::array kSpreads = {uniform, uniform, uniform, small,      small,    small,
                                          small,   low,     high,    high,       ends,     few,
                                          few,     skewed,  skewed,  magnitudes, overflow, mixed};
  static constexpr std::array kExtremeSpreads = {uniform, uniform, uniform, uniform, low,
                                                 high,    ends,    few,     skewed};
  static constexpr std::array kPatterns = {ascending,  ascending, descending,   descending,
                                           organ_pipe, zigzag,    periodic,     palindrome,
                                           staircase,  staircase, nearly_sorted};
  static constexpr std::array kVarieties = {1, 2, 2, 3, 3, 4, 5, 8, 12, 30};
  Style style{.seed = random.next()};
  style.spread = size.extreme ? random.pick(kExtremeSpreads) : random.pick(kSpreads);
  style.variety = size.extreme ? random.between(1, 2) : random.pick(kVarieties);
  if (random.chance(size.extreme ? 0.7 : 0.25)) style.pattern = random.pick(kPatterns);
  return style;
}

std::int64_t draw_value(Random& random, const Style& style, std::int64_t low, std::int64_t high) {
  const auto within = [&](Wide value) {
    return low <= value && value <= high ? narrow(value) : random.between(low, high);
  };
  const auto favourite = [&](std::uint64_t which) {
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
      return favourite(random.below(style.variety));
    case Spread::skewed:
      return random.below(style.variety + 2) == 0 ? random.between(low, high) : favourite(0);
    case Spread::magnitudes: {
      const auto bits = random.below(std::bit_width(width_of(low, high)) + 1);
      return away_from_simplest(bits == 0 ? 0 : random.next() >> (64 - bits));
    }
    case Spread::overflow: {
      const auto reached =
          std::upper_bound(kBrinks.begin(), kBrinks.end(), std::max(-Wide{low}, Wide{high}) + 1);
      if (reached == kBrinks.begin()) return random.between(low, high);
      const Wide brink =
          kBrinks.at(random.below(reached - kBrinks.begin())) + random.between(-1, 1);
      return within(low < 0 && random.chance(0.5) ? -brink : brink);
    }
    case Spread::mixed: {
      Style other = style;
      other.spread = static_cast<Spread>(random.below(static_cast<int>(Spread::mixed)));
      return draw_value(random, other, low, high);
    }
    default:
      return random.between(low, high);
  }
}

Values draw_values(Random& random, const Style& style, std::int64_t low, std::int64_t high,
                   std::size_t count, bool distinct) {
  Values values(count);
  if (count == 0) return values;
  if (style.pattern == Pattern::staircase) {
    // Two staircases a step apart are the edges of a path.
    const Wide steps = Wide{high} - low + 1;
    Wide step = random.below(2);
    for (std::int64_t& value : values) value = narrow(low + step++ % steps);
    return values;
  }
  // Distinct values are drawn from a shorter range, sorted, and then moved apart.
  const std::int64_t top = distinct ? narrow(Wide{high} - (count - 1)) : high;
  for (std::int64_t& value : values) value = draw_value(random, style, low, top);
  if (distinct) {
    std::sort(values.begin(), values.end());
    for (std::size_t i = 0; i < count; ++i) values[i] += static_cast<std::int64_t>(i);
    random.shuffle(values);
  }
  arrange(random, style, distinct, values);
  return values;
}

std::string draw_big_integer(Random& random, Size size, std::string_view low,
                             std::string_view high) {
  const std::string_view end = random.chance(0.5) ? low : high;
  // Even the smallest inputs go well past 64 bits.
  const std::size_t room = std::max<std::size_t>(size.cap, 120);
  const std::size_t longest = std::min(std::max(low.size(), high.size()), room);
  std::string number;
  if (end.size() <= room && random.chance(0.2)) {
    number = add_integers(end, std::to_string(random.between(-2, 2)));
  } else {
    const std::size_t usual = random.chance(0.5) ? longest : std::min(longest, size.cap + 1);
    const std::size_t length = size.extreme ? longest : 1 + random.below(usual);
    const Style style = draw_style(random, size);
    for (const std::int64_t digit : draw_values(random, style, 0, 9, length, false)) {
      number += static_cast<char>('0' + digit);
    }
    if (length > 1 && number[0] == '0') number[0] = '1';
    if (end.starts_with('-')) number = negate_integer(number);
  }
  const auto is_within = [&] {
    return std::is_lteq(compare_integers(low, number)) &&
           std::is_lteq(compare_integers(number, high));
  };
  if (!is_within() && number.size() > 2) number.pop_back();
  if (!is_within()) number = add_integers(low, number);
  return is_within() ? number : std::string(low.size() < high.size() ? low : high);
}

}  // namespace refute::format
