#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/judge/validation.h"

namespace refute {

// What a worker does with an input.
enum class Check {
  compare,   // Judge the answer. Any confirmed failure ends the search.
  run_only,  // Run the solution alone, for crashes and the limits.
  sanitize,  // The same, and then in the sanitizer build.
  measure,   // Time the solution alone in a fresh process. Only a TLE ends the search.
};

struct FieldValue {
  std::size_t field = 0;  // its place in the ranges of an input
  std::int64_t value = 0;
};

// An input to try, or the reason why there is none.
struct Candidate {
  enum class State { ready, rejected, too_large, repeated, over_quota };

  State state = State::ready;
  std::string input;
  CaseId id;
  std::string_view origin;  // the name of its source or file
  ValidBy valid_by = ValidBy::given;
  bool has_chosen_size = false;  // refute chose its size, and could choose a smaller one.
  bool is_from_model = false;    // A strategy made it, and not one of the problem's sources.
  Check check = Check::compare;
  bool is_large = false;  // It is meant to be slow, so it gets the real time limit at once.
  std::optional<FieldRanges> ranges;               // if its structure is known
  std::optional<FieldValue> value_beyond_samples;  // the one that is furthest beyond
  std::uint64_t hash = 0;
  bool tries_reference = false;  // It is only run, unless the reference turns out to keep up.
  bool runs_even_if_slow = false;
  double reserved_seconds = 0;  // by the SlowCaseQuota

  // An input that was only run is still new to the reference and to the sanitizers.
  std::uint64_t key() const { return hash ^ (static_cast<std::uint64_t>(check) << 1); }
  bool is_ready() const { return state == State::ready; }
  // A validator that checks only a part of the input says nothing about the limits.
  bool may_be_invalid() const { return valid_by == ValidBy::inferred || value_beyond_samples; }
};

// Makes inputs from a problem's sources, which take turns, and gives out only the valid ones. Each
// thread needs its own.
class ValidInputs {
 public:
  ValidInputs(const InputSpec& spec, const std::stop_token& stop);

  // The first cases, at least one. Those above `largest_cap` are not made. A generator's fault is
  // thrown only for the first case, so that the cases before a fault are always judged.
  std::vector<Candidate> make(std::span<const CaseId> ids, std::uint64_t largest_cap = UINT64_MAX);
  std::optional<std::string> make_one(const CaseId& id);

  // Rejects those of refute's own candidates that break a rule.
  void check(std::span<Candidate> candidates);

  Validation& validation() { return validation_; }
  // The rule that rejected the last input that was left out.
  const std::string& obstacle() const { return obstacle_; }

 private:
  bool is_within_max(const std::string& input);
  std::size_t make_from(std::size_t source, std::span<Candidate*> wanted);

  const InputSpec& spec_;
  Validation validation_;
  std::vector<std::unique_ptr<InputGenerator>> generators_;
  std::string obstacle_;
};

}  // namespace refute
