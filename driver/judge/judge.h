#pragma once

#include "driver/judge/case_runner.h"

namespace refute {

// Screens cases on the fast engines, and believes only what fresh processes repeat under the real
// limits. Each thread needs its own.
class Judge {
 public:
  Judge(const Judging& judging, const Program& solution, const std::stop_token& stop);

  // Quick, unconfirmed results for the first cases, at least one.
  std::vector<CaseResult> screen(std::span<const Case> cases, const TimeLimits& time_limits);

  // The final verdict on a case. `screened` is its quick result, if it has one. Throws Error if
  // a helper program is at fault.
  Judgement confirm(const Case& test, const CaseResult* screened = nullptr);

  // One run in fresh processes under the real limits.
  CaseResult run_fresh(const Case& test) { return fresh_.run({&test, 1}, real_limits()).front(); }

  bool can_sanitize();
  // What the sanitizer build finds. Only `explain` runs it fresh, and names the line.
  std::optional<Finding> sanitize(std::string_view input);
  std::optional<Finding> explain(std::string_view input);
  // The lines that the last call of `sanitize` ran.
  const Trace& sanitized_trace() const { return sanitized_trace_; }

  // From here on, screening uses fresh processes too.
  void distrust_fast_engines() { trusts_fast_ = false; }
  // Whether a fast engine has failed a case that fresh processes pass.
  bool saw_disagreement() const { return disagreements_ > 0; }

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

  void try_again(const Case& test, int most, double seconds, Tries& tries);
  void check_reference_repeats(const Case& test, const Judgement& judgement);
  Judgement explain_false_alarm(const Case& test, const CaseResult& screened, Judgement passed);

  const Judging& judging_;
  const Program& solution_;
  std::stop_token stop_;
  CaseRunner fast_;
  CaseRunner fresh_;
  std::optional<std::unique_ptr<Runner>> sanitized_;  // opened when it is first needed
  Trace sanitized_trace_;
  bool trusts_fast_ = true;
  int disagreements_ = 0;
};

}  // namespace refute
