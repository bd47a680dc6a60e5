#pragma once

#include "driver/judge/case_runner.h"
#include "driver/judge/sanitizer.h"

namespace refute {

// Screens cases on the fast engines, and believes only what fresh processes repeat under the real
// limits. Each thread needs its own.
class Judge {
 public:
  // A Python solution runs with `hash_seed`.
  Judge(const Judging& judging, const Program& solution, const std::stop_token& stop,
        std::uint32_t hash_seed = 0);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  // Quick, unconfirmed results for the first cases, at least one.
  std::vector<CaseResult> screen(std::span<const Case> cases, const TimeLimits& time_limits);

  // The same for an input on which the solution has already run. The reference gets `seconds`.
  CaseResult screen_output(std::string_view input, const Judgement& ran, double seconds) {
    return (trusts_fast_ ? fast_ : fresh_).compare_output(input, ran, seconds);
  }

  // The final verdict on a case. `screened` is its quick result, if it has one. Throws Error if
  // a helper program is at fault.
  Judgement confirm(const Case& test, const CaseResult* screened = nullptr);

  // One run in fresh processes under the real limits.
  CaseResult run_fresh(const Case& test) { return fresh_.run({&test, 1}, real_limits()).front(); }

  // Runs a case that has passed once more, in a fresh process with this hash seed. The result is
  // a confirmed failure, if there is one.
  std::optional<Judgement> recheck(const Case& test, std::optional<std::string_view> expected,
                                   std::uint32_t hash_seed);

  // Runs a case that has passed very many times, because it is known to fail now and then.
  std::optional<Judgement> find_rare_failure(const Case& answered);

  bool can_sanitize() { return !judging_.interactor && sanitizer_.is_available(); }
  // Only for use if `can_sanitize`.
  Sanitizer& sanitizer() { return sanitizer_; }
  // What one run of the sanitizer build finds. No answer is needed, and no line is named.
  std::optional<Finding> sanitize(std::string_view input);
  // The lines that the last sanitizer run ran.
  const Trace& sanitized_trace() const { return sanitizer_.trace(); }

  // The reference's fault, if it has undefined behaviour where it gave this answer.
  std::optional<Error> check_reference(const Case& answered);
  // The same, quickly and without the explanation.
  bool doubts_reference(const Case& answered);
  // Whether it is sure that no integer and no array of the reference overflowed for this answer.
  bool vouches_for_reference(const Case& answered);

  // From here on, screening uses fresh processes too.
  void distrust_fast_engines() { trusts_fast_ = false; }
  // Whether a fast engine has failed a case that fresh processes pass.
  bool saw_disagreement() const { return disagreements_ > 0; }

  bool has_hash_seed() const { return solution_.has_hash_seed(); }
  const Engine& engine() const { return (trusts_fast_ ? fast_ : fresh_).engine(); }
  TimeLimits real_limits() const {
    return {solution_.limits.seconds, judging_.reference.limits.seconds};
  }

 private:
  struct Tries {
    int count = 0;
    int failures = 0;
    std::optional<Judgement> failure;
  };

  Judgement judge_fresh(const Case& test, const CaseResult* screened);
  void try_again(const Case& test, int most, double seconds, Tries& tries);
  Tries repeat_until_failure(const Case& test);
  void check_reference_repeats(const Case& test, const Judgement& judgement);
  Judgement explain_false_alarm(const Case& test, const CaseResult& screened, Judgement passed);

  const Judging& judging_;
  const Program solution_;
  std::stop_token stop_;
  std::uint32_t hash_seed_;
  CaseRunner fast_;
  CaseRunner fresh_;
  Sanitizer sanitizer_;
  Sanitizer reference_sanitizer_;
  bool trusts_fast_ = true;
  int disagreements_ = 0;
};

// Whether a Python program's text suggests that its hash seed matters. Starting Python takes long
// enough to be felt in a report, so other seeds are tried for an explanation only then.
bool may_use_sets(const Program& program);

// The judgement of a case on which the sanitizer build found this.
Judgement undefined_behaviour(Judgement ordinary, Finding finding);

}  // namespace refute
