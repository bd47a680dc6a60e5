#include "driver/search/slow_case_quota.h"

#include <gmock/gmock.h>

#include "gen/random.h"

namespace refute {
namespace {

FieldRanges case_with(std::int64_t n, std::int64_t value) {
  return {{.name = "n", .least = n, .most = n}, {.name = "value", .least = value, .most = value}};
}

double quadratic_time(std::int64_t n) { return 0.0002 + 1e-6 * static_cast<double>(n * n); }

std::int64_t any_size(Random& random, int most_bits) {
  return static_cast<std::int64_t>(std::exp2(most_bits * random.fraction()));
}

TEST(RunTimeModel, BlamesOnlyTheFieldThatCostsTime) {
  RunTimeModel model;
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    const std::int64_t n = any_size(random, 10);
    model.learn(case_with(n, any_size(random, 30)), quadratic_time(n), 0.005);
  }
  EXPECT_LT(model.predict(case_with(10, 1'000'000'000)), 0.005);
  EXPECT_THAT(model.predict(case_with(700, 1)) / quadratic_time(700),
              testing::AllOf(testing::Gt(0.25), testing::Lt(4)));
}

// The number of cases that run in ten seconds, and the largest n among them.
std::pair<int, std::int64_t> search_ten_seconds(std::int64_t least_n) {
  SlowCaseQuota quota;
  Random random(1);
  quota.settle(case_with(1, 1), 0, quadratic_time(1));
  std::pair<int, std::int64_t> done;
  for (double clock = 0; clock < 10; clock += 1e-5) {
    const std::int64_t n = std::max(least_n, any_size(random, 10));
    const FieldRanges ranges = case_with(n, any_size(random, 30));
    const std::optional<double> reserved = quota.reserve(ranges);
    if (!reserved) continue;
    quota.settle(ranges, *reserved, quadratic_time(n));
    clock += quadratic_time(n);
    done = {done.first + 1, std::max(done.second, n)};
  }
  return done;
}

// With no quota, a case takes 0.075 s on average, so about 130 would run.
TEST(SlowCaseQuota, LeavesTimeForQuickCasesAndStillRunsSlowOnes) {
  const auto [cases, largest_n] = search_ten_seconds(1);
  EXPECT_GT(cases, 1300);
  EXPECT_GT(largest_n, 400);
}

TEST(SlowCaseQuota, DoesNotWaitIfAllCasesAreSlow) { EXPECT_GT(search_ten_seconds(1024).first, 9); }

}  // namespace
}  // namespace refute
