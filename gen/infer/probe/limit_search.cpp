#include "gen/infer/probe/limit_search.h"

#include <algorithm>
#include <vector>

#include "gen/format/expression.h"

namespace refute::inference {
namespace {

using format::Wide;

constexpr std::int64_t kLargestUnit = 1'000'000'000'000'000'000;

// 1, 2, 3 and 5 times a power of ten, with both signs, in ascending order.
std::vector<Wide> usual_limits_between(Wide low, Wide high) {
  std::vector<Wide> limits;
  for (Wide unit = 1; unit <= kLargestUnit; unit *= 10) {
    for (const int digit : {-5, -3, -2, -1, 1, 2, 3, 5}) {
      if (low < digit * unit && digit * unit < high) limits.push_back(digit * unit);
    }
  }
  std::ranges::sort(limits);
  return limits;
}

}  // namespace

std::int64_t find_largest(std::int64_t start, std::span<const std::int64_t> landmarks,
                          const IsWithin& is_within) {
  Wide good = start;
  Wide bad = Wide{std::max(start, landmarks.back())} + 1;
  const auto ask = [&](Wide number) {
    if (good < number && number < bad) (is_within(format::narrow(number)) ? good : bad) = number;
  };
  for (const std::int64_t landmark : landmarks) ask(landmark);
  for (std::vector<Wide> usual; !(usual = usual_limits_between(good, bad)).empty();)
    ask(usual[usual.size() / 2]);
  // Each round finds one more digit. Most limits are round, or one below a round number.
  for (Wide unit = kLargestUnit; unit > 0; unit /= 10) {
    if (bad - good <= unit) continue;
    ask(good + 1);
    ask(bad - 1);
    while (bad - good > unit) {
      const Wide middle = (good + bad) / 2;
      const Wide below = middle - (middle % unit + unit) % unit;
      ask(below > good ? below : below + unit);
    }
  }
  return format::narrow(good);
}

}  // namespace refute::inference
