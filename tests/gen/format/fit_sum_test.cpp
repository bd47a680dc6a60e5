#include "gen/format/fit_sum.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>

namespace refute::format {
namespace {

TEST(FitSum, ScalesTheValuesDownOrRaisesThemEvenly) {
  ValueList values = {80, 20, 40};
  fit_sum(values, {0, 100}, false, 70);
  EXPECT_EQ(values, (ValueList{40, 10, 20}));
  fit_sum(values, {0, 50}, false, 120);
  EXPECT_EQ(values, (ValueList{50, 30, 40}));
}

TEST(FitSum, ComesAsNearAsTheRangeAllows) {
  ValueList values = {9, 4, 6};
  fit_sum(values, {1, 9}, true, 0);
  EXPECT_EQ(values, (ValueList{3, 1, 2}));
  fit_sum(values, {1, 9}, true, 100);
  EXPECT_EQ(values, (ValueList{9, 7, 8}));
}

RC_GTEST_PROP(FitSum, KeepsTheRangeAndTheOrderOfTheValues, (std::uint64_t seed, bool distinct)) {
  Random random(seed);
  const std::int64_t count = random.between(1, 30);
  const Interval range = random.chance(0.3) ? kInt64 : Interval{-5, count + random.between(0, 99)};
  const auto draw = [&] {
    return draw_values(random, draw_style(random, false), narrow(range.low), narrow(range.high),
                       count, distinct);
  };
  const ValueList before = draw();
  const ValueList other = draw();
  const Wide sum = std::accumulate(other.begin(), other.end(), Wide{0});
  ValueList values = before;
  fit_sum(values, range, distinct, sum);
  RC_ASSERT(bool{std::accumulate(values.begin(), values.end(), Wide{0}) == sum});
  for (std::int64_t i = 0; i < count; ++i) {
    RC_ASSERT(range.contains(values[i]));
    for (std::int64_t j = 0; j < count; ++j) {
      if (before[i] < before[j]) RC_ASSERT(bool{Wide{values[j]} - values[i] >= (distinct ? 1 : 0)});
    }
  }
}

}  // namespace
}  // namespace refute::format
