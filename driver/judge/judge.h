#pragma once

#include "driver/judge/panel.h"

namespace refute {

// Screens cases quickly, and believes only what fresh processes under the real limits repeat. Not
// to be shared between threads.
class Judge {
 public:
  Judge(const Problem& problem, const Program& solution);

  // First impressions of the first cases, at least one.
  std::vector<Ruling> screen(std::span<const Case> cases, const Patience& patience);

  // The last word on a case; `screened` is the first impression, if there was one. Throws Error if
  // a helper program is at fault.
  Judgement confirm(const Case& test, const Ruling* screened = nullptr);

  // One run in fresh processes under the real limits.
  Ruling rule_afresh(const Case& test) { return fresh_.rule({&test, 1}, full_patience()).front(); }

  bool can_sanitize() const { return sanitized_fast_ != nullptr; }
  // What the sanitizer build finds. Only `explain` runs it fresh, and names the line.
  std::optional<Finding> sanitize(std::string_view input);
  std::optional<Finding> explain(std::string_view input);

  // From here on, screening uses fresh processes too.
  void distrust_fast_engines() { trusts_fast_ = false; }
  bool trusts_fast_engines() const { return trusts_fast_; }
  // Whether a fast engine has failed a case that fresh processes pass.
  bool saw_disagreement() const { return disagreements_ > 0; }

  std::string_view engine() const { return (trusts_fast_ ? fast_ : fresh_).engine(); }
  Patience full_patience() const {
    return {problem_.limits.seconds, problem_.helper_limits.seconds};
  }

 private:
  struct Tries {
    int count = 0;
    int failures = 0;
    std::optional<Judgement> failure;
  };

  void try_again(const Case& test, int most, double seconds, Tries& tries);
  void doubt_reference(const Case& test, const Judgement& judgement);
  Judgement explain_false_alarm(const Case& test, const Ruling& screened, Judgement passed);

  const Problem& problem_;
  Panel fast_;
  Panel fresh_;
  std::unique_ptr<Runner> sanitized_fast_;
  std::unique_ptr<Runner> sanitized_fresh_;
  bool trusts_fast_ = true;
  int disagreements_ = 0;
};

}  // namespace refute
