#include "driver/search/slow_case_quota.h"

#include <numeric>

#include "driver/core/time_policy.h"

namespace refute {

double SlowCaseQuota::quick_seconds() const { return time_policy::quick_case(fastest_); }

std::size_t SlowCaseQuota::class_of(double seconds) const {
  if (seconds <= quick_seconds()) return 0;
  const auto tens = static_cast<std::size_t>(std::log10(seconds / quick_seconds()));
  return std::min(1 + tens, kClasses - 1);
}

std::optional<double> SlowCaseQuota::reserve(const FieldRanges& ranges) {
  if (!knows_slow_cases_) return 0;
  const std::scoped_lock lock(mutex_);
  const double expected = std::min(model_.predict(ranges), time_policy::kSlowestExpected);
  const std::size_t time_class = class_of(expected);
  const double all = std::accumulate(spent_.begin(), spent_.end(), 0.0);
  const bool has_had_its_share = time_class > 0 && spent_.at(time_class) + reserved_ + expected >
                                                       time_policy::kSlowClassShare * all;
  if (has_had_its_share && ++refused_in_a_row_ <= kMostRefusedInARow) return std::nullopt;
  refused_in_a_row_ = 0;
  if (time_class == 0) return 0;
  reserved_ += expected;
  return expected;
}

void SlowCaseQuota::settle(const FieldRanges& ranges, double reserved, double seconds) {
  // Learning from every quick case would slow a search of fast programs.
  constexpr std::uint64_t kQuickCasesAllLearned = 256;
  constexpr std::uint64_t kQuickCasesPerOneLearned = 64;
  const std::scoped_lock lock(mutex_);
  reserved_ -= reserved;
  if (seconds <= 0) return;
  fastest_ = std::min(fastest_, seconds);
  const std::size_t time_class = class_of(seconds);
  spent_.at(time_class) += seconds;
  const bool is_due = ++cases_ <= kQuickCasesAllLearned || cases_ % kQuickCasesPerOneLearned == 0;
  if (time_class == 0 && reserved == 0 && !is_due) return;
  model_.learn(ranges, seconds, quick_seconds());
  knows_slow_cases_ = model_.knows_slow_cases();
}

}  // namespace refute
