#pragma once

#include "driver/search/reference_limits.h"
#include "driver/search/strategy.h"

namespace refute {

// Counts the cases that were not judged, and says why they were not.
class LeftOut {
 public:
  LeftOut(const ReferenceLimits& limits, const Program& reference)
      : limits_(limits), reference_(reference) {}

  void add(const Observation& observation);

  std::uint64_t skipped() const { return unanswered_ + crashed_ + undefined_ + too_large_; }
  std::uint64_t crashed() const { return crashed_; }
  std::uint64_t refused() const { return refused_; }

  // `obstacle` is the rule that rejected the last input.
  std::vector<Warning> warnings(std::uint64_t judged, const std::string& obstacle) const;
  Error nothing_judged(const InputSpec& spec, const std::string& obstacle) const;

 private:
  std::string about_reference() const;
  std::string about_empty_inputs() const;
  std::string about_rejections(const std::string& obstacle) const;

  const ReferenceLimits& limits_;
  const Program& reference_;
  std::uint64_t unanswered_ = 0;
  std::uint64_t crashed_ = 0;
  std::uint64_t undefined_ = 0;
  std::uint64_t too_large_ = 0;
  std::uint64_t rejected_ = 0;
  std::uint64_t refused_ = 0;  // by the reference, as invalid
  std::uint64_t empty_ = 0;    // empty inputs that a program could not take
};

}  // namespace refute
