#pragma once

#include <algorithm>
#include <atomic>

#include "driver/core/time_policy.h"
#include "driver/search/strategy.h"

namespace refute {

// Learns up to which size the reference answers quickly. That depends on time anyway, so workers
// report to it at once, and do not wait for their round to end.
class SizeLimit {
 public:
  std::uint64_t largest_cap() const { return largest_cap_; }

  double reference_seconds(double real_limit) const {
    return has_been_quick_ ? std::min(real_limit, 2 * time_policy::kSlowReference) : real_limit;
  }

  void learn(std::uint64_t cap, CaseResult& result) {
    // A brute force may well run out of stack or of array on a large input.
    if (result.fault && result.fault->culprit == Culprit::reference && cap > kLargeCap) {
      result = {{.verdict = Verdict::skipped}};
    }
    const bool is_slow = result.judgement.verdict == Verdict::skipped ||
                         result.reference_seconds > time_policy::kSlowReference;
    // Until one case has been quick, the time may come from starting the reference.
    if (!is_slow) has_been_quick_ = true;
    if (!is_slow || !has_been_quick_) return;
    largest_cap_ = std::min(largest_cap(), std::max(kCapAlwaysTried, cap * 2 / 3));
  }

 private:
  static constexpr std::uint64_t kCapAlwaysTried = 6;
  static constexpr std::uint64_t kLargeCap = 40;

  std::atomic<std::uint64_t> largest_cap_ = UINT64_MAX;
  std::atomic<bool> has_been_quick_ = false;
};

}  // namespace refute
