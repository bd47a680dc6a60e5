#pragma once

#include <array>
#include <atomic>
#include <cmath>
#include <mutex>
#include <optional>

#include "driver/search/run_time_model.h"

namespace refute {

// Keeps a few slow cases from using up a search. Cases fall into classes by their time, each ten
// times slower than the one before, and each slow class gets only a share of the time so far.
// All threads may call it at any time.
class SlowCaseQuota {
 public:
  // The time that is now set aside for this case, or nothing if its class has had its share.
  std::optional<double> reserve(const FieldRanges& ranges);
  // `seconds` is 0 if the case did not run after all.
  void settle(const FieldRanges& ranges, double reserved, double seconds);

 private:
  static constexpr std::size_t kClasses = 5;
  // If only slow cases are left, waiting would gain nothing.
  static constexpr int kMostRefusedInARow = 200;

  double quick_seconds() const;
  std::size_t class_of(double seconds) const;

  std::atomic<bool> knows_slow_cases_ = false;
  std::mutex mutex_;  // guards all below
  RunTimeModel model_;
  std::array<double, kClasses> spent_ = {};
  double reserved_ = 0;
  double fastest_ = HUGE_VAL;
  std::uint64_t cases_ = 0;
  int refused_in_a_row_ = 0;
};

}  // namespace refute
