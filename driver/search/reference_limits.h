#pragma once

#include <atomic>
#include <cmath>
#include <mutex>
#include <set>

#include "driver/search/valid_inputs.h"

namespace refute {

// Learns which inputs the reference cannot answer quickly. Where an input's fields are known, only
// the fields that are to blame are held down. Otherwise it is the size of the whole input.
//
// This depends on time anyway, so workers report here at once, and all may call it at any time.
class ReferenceLimits {
 public:
  enum class Trouble { slow, crash, undefined };

  struct QuickRun {
    const FieldRanges* ranges = nullptr;
    double seconds = 0;
  };

  // Which worker sees a crash first is a matter of time. So in a run that repeats, a crash is only
  // described, and holds nothing down.
  explicit ReferenceLimits(bool avoids_crashes = true) : avoids_crashes_(avoids_crashes) {}

  std::uint64_t largest_cap() const { return largest_cap_; }
  bool allows(const FieldRanges& ranges) const;
  // The limits that concern one field alone, for a generator to follow.
  UpperLimits upper_limits() const;

  // The time that the reference gets for an input whose size refute can lower.
  double reference_seconds(double real_limit) const;

  // A reference that takes longer than this is too slow for the input.
  double slow_seconds() const;

  void learn_quick_start() { starts_quickly_ = true; }
  void learn_time(double seconds);
  void learn_quick(std::span<const QuickRun> answered);
  void learn_trouble(const Candidate& candidate, Trouble trouble);

  // For each kind of trouble that lowered a limit, a sentence such as "The reference is too slow at
  // n = 412."
  std::vector<std::string> describe() const;

 private:
  // The product of these fields' largest values must stay at or below `most`.
  struct Limit {
    std::set<std::string> fields;
    double most = 0;
    double troubled = 0;  // the smallest product that was too large
    Trouble trouble = Trouble::slow;
    std::string seen_at;
  };

  std::set<std::string> fields_to_blame(const FieldRanges& ranges, Trouble trouble) const;
  bool avoids(Trouble trouble) const { return trouble == Trouble::slow || avoids_crashes_; }

  const bool avoids_crashes_;
  std::atomic<std::uint64_t> largest_cap_ = UINT64_MAX;
  std::atomic<double> fastest_ = HUGE_VAL;
  std::atomic<bool> has_been_quick_ = false;
  std::atomic<bool> starts_quickly_ = false;
  std::atomic<bool> has_limits_ = false;
  mutable std::mutex mutex_;  // guards all below
  FieldRanges quick_;         // what the reference has answered quickly
  std::vector<Limit> limits_;
  std::optional<Limit> cap_limit_;
};

}  // namespace refute
