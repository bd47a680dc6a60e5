#include "gen/format/fit_sum.h"

#include <numeric>

namespace refute::format {

Interval possible_sums(Interval range, Wide count, bool distinct) {
  const Wide gaps = distinct ? count * (count - 1) / 2 : 0;
  return {count * range.low + gaps, count * range.high - gaps};
}

void fit_sum(ValueList& values, Interval range, bool distinct, Wide sum) {
  const std::int64_t count = std::ssize(values);
  const Interval sums = possible_sums(range, count, distinct);
  const Wide present = std::accumulate(values.begin(), values.end(), Wide{0}) - sums.low;
  Wide missing = std::clamp(sum, sums.low, sums.high) - sums.low;
  if (missing == present) return;
  std::vector<std::int64_t*> rising;
  for (std::int64_t& value : values) rising.push_back(&value);
  std::ranges::stable_sort(rising, {}, [](const std::int64_t* value) { return *value; });
  // Each value is the least that its rank allows, plus an excess. Excesses rise with the rank.
  const auto least = [&](std::int64_t rank) { return range.low + (distinct ? rank : 0); };
  const Wide most_excess = range.high - least(count - 1);
  // Scaling keeps the values varied. It errs on the low side, and the next step adds the rest.
  constexpr long double kBelowOne = 1 - 1e-15L;
  const long double scale = kBelowOne * missing / std::max(present, missing);
  std::vector<Wide> excesses;
  for (std::int64_t rank = 0; rank < count; ++rank) {
    const Wide excess = *rising[rank] - least(rank);
    missing -= excesses.emplace_back(static_cast<Wide>(scale * excess));
  }
  for (std::int64_t rank = count; rank-- > 0;) {
    const Wide added = std::min(most_excess - excesses[rank], (missing + rank) / (rank + 1));
    *rising[rank] = narrow(least(rank) + excesses[rank] + added);
    missing -= added;
  }
}

}  // namespace refute::format
