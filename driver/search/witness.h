// Where nothing can validate an input, the reference is the best witness of what is valid.
#pragma once

#include <climits>

#include "driver/core/problem.h"
#include "driver/core/time_policy.h"
#include "gen/infer/guess/reading.h"

namespace refute {

// The number that `word` spells, if the program could have started a search for a best value from
// it: its source has that constant, or memset makes it.
std::optional<std::int64_t> as_constant_of(const Program& program, std::string_view word);
// Such a constant that is large enough within any usual limits. A smaller one or a modulus is more
// likely to be printed by mistake.
bool is_infinity_of(const Program& program, std::string_view word);

// The reference, or with none one of the solutions.
const Program& witness_of(const Judging& judging, const Program& solution);

// An input is probably invalid if the reference crashes or hangs on it, prints nothing or its own
// "infinity", reads past the end, or has undefined behaviour. A sign that a sample shows too means
// nothing, and is not used. Each thread needs its own.
class Witness {
 public:
  // `samples` are valid inputs.
  Witness(const Problem& problem, const Program& solution, std::span<const std::string> samples,
          const std::stop_token& stop);

  bool accepts(std::string_view input);
  bool ends_quickly(std::string_view input);
  Reading reading_of(std::string_view input);
  bool is_quick_on_samples() const {
    return ends_on_a_sample_ && seconds() < 2 * time_policy::kSlowReference;
  }

 private:
  // The time limit of one run.
  double seconds() const { return time_policy::kSlowReference + 2 * seconds_on_samples_; }
  void learn_reading(std::string_view sample, const Outcome& plain);
  Outcome run(Runner& runner, std::string_view input) const;
  bool prints_infinity(std::string_view input, std::string_view output) const;
  bool reads_past_end(std::string_view input, const Outcome& plain);
  Outcome run_sanitized(std::string_view input);

  const Program& program_;
  std::unique_ptr<Runner> ordinary_;
  // A run with a pipe needs a fresh process, which would keep `ordinary_` from reusing its own.
  std::unique_ptr<Runner> piecewise_;
  std::unique_ptr<Runner> sanitized_;  // null if it is not used
  double seconds_on_samples_ = 0;      // the most
  bool ends_on_a_sample_ = true;
  bool always_prints_ = true;
  bool never_prints_infinity_ = true;
  bool stops_by_itself_ = true;
  // How many words it left unread after a sample. No fewer than 1, if its reading can be watched.
  int fewest_unread_ = INT_MAX;
  int most_unread_ = 0;
};

}  // namespace refute
