#pragma once

#include "driver/core/failure.h"
#include "driver/core/run_context.h"
#include "driver/judge/judge.h"
#include "driver/judge/validation.h"
#include "driver/search/witness.h"
#include "gen/shrink/shrink.h"

namespace refute {

// Tells whether other inputs fail in the same way as one that is known to.
class FailurePredicate {
 public:
  FailurePredicate(const Problem& problem, const Program& solution, const Failure& known,
                   const RunContext& context);

  // Whether the known failure can be seen at all without its answer file. If the fast engines do
  // not show it, fresh processes are used from here on.
  bool reproduces();

  // Quick, unconfirmed results for the first candidates. Each must be valid, and also pass
  // `is_plausible` if that is given.
  std::vector<Trial> try_inputs(std::span<const std::string> candidates,
                                const std::function<bool(std::string_view)>& is_plausible);
  // The same for inputs that are known to be valid.
  std::vector<Trial> try_valid(std::span<const Case> cases);

  // The judgement, if the input fails like that in fresh processes under the real limits.
  // It still works after the run was stopped, so that the best failure so far can be reported.
  std::optional<Judgement> confirm(const std::string& input);

  // Gives up speed, so that quick results agree with `confirm`. False if it already has.
  bool use_fresh_processes();

  // The first fault of the reference that `confirm` has met. From then on, quick results
  // check the reference too.
  const std::optional<Error>& reference_fault() const { return reference_fault_; }

 private:
  Trial trial_of(const Case& test, const CaseResult& result);
  bool is_like_known(const Finding& finding) const;
  std::vector<bool> validity(std::span<const std::string> candidates);

  const Failure& known_;
  Validation validation_;
  Judge judge_;
  Judge confirming_judge_;
  std::optional<Witness> witness_;  // for a guess from the samples
  TimeLimits time_limits_;
  bool is_fresh_ = false;
  std::optional<Error> reference_fault_;
};

}  // namespace refute
