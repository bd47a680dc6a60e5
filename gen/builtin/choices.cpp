#include "gen/builtin/choices.h"

#include <algorithm>
#include <bit>

namespace refute {
namespace {

constexpr std::uint64_t kUnboundedCap = 12;

Sides largest_within(Random& random, std::uint64_t cap, int lowest, int highest) {
  const int area = int(std::min<std::uint64_t>(cap, std::uint64_t(highest) * highest));
  int square = lowest;
  while ((square + 1) * (square + 1) <= area) ++square;
  const int narrowest = std::clamp(area / highest, lowest, square);
  const int rows = random.chance(0.7) ? square : random.between(narrowest, square);
  return {rows, std::clamp(area / rows, lowest, highest)};
}

Sides any_within(Random& random, int lowest, int highest) {
  const auto up_to = [&](int most) { return random.between(lowest, std::min(most, highest)); };
  const auto near_limit = [&] { return std::max(lowest, highest - random.between(0, 4) / 4); };
  const auto roll = random.below(100);
  if (roll < 30) return {up_to(3 * lowest), up_to(3 * lowest)};
  if (roll < 58) return {up_to(6 * lowest), up_to(6 * lowest)};
  if (roll < 70) return {up_to(3 * lowest), up_to(highest)};
  if (roll < 78) return {up_to(3 * lowest), near_limit()};
  if (roll < 88) return {up_to(11 * lowest), up_to(11 * lowest)};
  if (roll < 93) return {up_to(highest), up_to(highest)};
  if (roll < 96) return {up_to(highest), near_limit()};
  return {near_limit(), near_limit()};
}

}  // namespace

int favouring_small(Random& random, int low, int high) {
  const auto spread = unsigned(high - low);
  const unsigned bits = random.between(0U, unsigned(std::bit_width(spread)));
  return low + int(random.between((1U << bits) / 2, std::min((1U << bits) - 1, spread)));
}

int favouring_ends(Random& random, int low, int high) {
  const int offset = std::min(random.between(0, 3) / 3, high - low);
  const auto roll = random.below(5);
  if (roll == 0) return low + offset;
  return roll == 1 ? high - offset : random.between(low, high);
}

Sides choose_sides(Random& random, Size size, int lowest, int highest) {
  if (!size.extreme && size.cap < kUnboundedCap) highest = std::max(lowest, int(size.cap));
  Sides sides = size.extreme ? largest_within(random, size.cap, lowest, highest)
                             : any_within(random, lowest, highest);
  if (random.chance(0.5)) std::swap(sides.rows, sides.columns);
  return sides;
}

}  // namespace refute
