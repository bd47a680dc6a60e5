#include "driver/counterexample/failure_predicate.h"

#include <algorithm>
#include <utility>

#include "driver/core/time_policy.h"
#include "driver/search/examples.h"

namespace refute {

FailurePredicate::FailurePredicate(const Problem& problem, const Program& solution,
                                   const Failure& known, const RunContext& context)
    : known_(known),
      validation_(problem.inputs, context.stop),
      judge_(problem.judging, solution, context.stop, known.judgement.hash_seed),
      confirming_judge_(problem.judging, solution, context.abort, known.judgement.hash_seed),
      time_limits_(judge_.real_limits()) {
  if (!known.assumed_formats.empty() && problem.judging.can_judge())
    witness_.emplace(problem, solution, examples_from_samples(problem, context.stop), context.stop);
}

bool FailurePredicate::reproduces() {
  const Verdict verdict = known_.judgement.verdict;
  const bool hangs = verdict == Verdict::time_limit;
  const TimeLimits full = judge_.real_limits();
  const Case known = {known_.input};
  CaseResult result =
      judge_
          .screen({&known, 1},
                  {hangs ? std::min(full.solution, kSpawnEngine.hang_seconds) : full.solution,
                   full.reference})
          .front();
  if (result.fault || result.judgement.verdict == Verdict::skipped) return false;

  time_limits_ = {time_policy::candidate_limit(full.solution, judge_.engine().hang_seconds,
                                               hangs ? 0 : result.judgement.seconds),
                  time_policy::candidate_limit(full.reference, kSpawnEngine.hang_seconds,
                                               result.reference_seconds)};
  // This also finds out which fill of unset memory shows the failure.
  if (verdict == Verdict::undefined) {
    return judge_.sanitizer()
        .check_all({known.input, result.judgement.expected}, Fills::every)
        .finding.has_value();
  }
  if (result.judgement.verdict == verdict) return true;
  use_fresh_processes();
  return try_valid({&known, 1}).front() == Trial::fails;
}

bool FailurePredicate::use_fresh_processes() {
  judge_.distrust_fast_engines();
  const double real_limit = judge_.real_limits().solution;
  const bool hangs = known_.judgement.verdict == Verdict::time_limit;
  time_limits_.solution = time_policy::candidate_limit(
      real_limit, kSpawnEngine.hang_seconds, hangs ? real_limit : known_.judgement.seconds);
  return !std::exchange(is_fresh_, true);
}

Trial FailurePredicate::trial_of(const Case& test, const CaseResult& result) {
  const Verdict verdict = result.judgement.verdict;
  if (result.fault || verdict == Verdict::skipped || verdict == Verdict::invalid) {
    return Trial::invalid;
  }
  const Case answered = {test.input, result.judgement.expected};
  if (known_.judgement.verdict == Verdict::undefined) {
    if (verdict == Verdict::time_limit) return Trial::passes;
    const std::optional<Finding> finding = judge_.sanitizer().check_again(answered).finding;
    return finding && is_like_known(*finding) ? Trial::fails : Trial::passes;
  }
  if (verdict != known_.judgement.verdict) return Trial::passes;
  return reference_fault_ && judge_.doubts_reference(answered) ? Trial::invalid : Trial::fails;
}

bool FailurePredicate::is_like_known(const Finding& finding) const {
  return finding.wrong_output || !known_.judgement.depends_on_unset_memory();
}

std::vector<Trial> FailurePredicate::try_valid(std::span<const Case> cases) {
  const bool is_costly =
      known_.judgement.verdict == Verdict::undefined || reference_fault_ || witness_;
  std::vector<Trial> trials;
  for (const CaseResult& result : judge_.screen(cases, time_limits_)) {
    const Case& test = cases[trials.size()];
    trials.push_back(trial_of(test, result));
    if (trials.back() == Trial::fails && witness_ && !witness_->accepts(test.input))
      trials.back() = Trial::invalid;
    if (is_costly && trials.back() == Trial::fails) break;
  }
  return trials;
}

// For the first candidates. A validator that crashes on one has not accepted it.
std::vector<bool> FailurePredicate::validity(std::span<const std::string> candidates) {
  for (;; candidates = candidates.first(candidates.size() / 2)) {
    try {
      std::vector<bool> valid;
      for (const auto& error : validation_.check(candidates)) valid.push_back(!error);
      return valid;
    } catch (const Error&) {
      if (candidates.size() == 1) return {false};
    }
  }
}

std::vector<Trial> FailurePredicate::try_inputs(
    std::span<const std::string> candidates,
    const std::function<bool(std::string_view)>& is_plausible) {
  const std::vector<bool> valid = validity(candidates);
  std::vector<Case> cases;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < valid.size(); ++i) {
    if (!valid[i] || (is_plausible && !is_plausible(candidates[i]))) continue;
    cases.push_back({candidates[i]});
    positions.push_back(i);
  }
  std::vector<Trial> trials(valid.size(), Trial::invalid);
  if (cases.empty()) return trials;
  const std::vector<Trial> tried = try_valid(cases);
  for (std::size_t k = 0; k < tried.size(); ++k) trials[positions[k]] = tried[k];
  if (tried.size() < cases.size()) trials.resize(positions[tried.size()]);
  return trials;
}

std::optional<Judgement> FailurePredicate::confirm(const std::string& input) {
  try {
    Judgement judgement = confirming_judge_.confirm({input});
    const Case answered = {input, judgement.expected};
    if (judgement.depends_on_unset_memory()) return judgement;
    if (known_.judgement.verdict == Verdict::undefined) {
      if (judgement.verdict != Verdict::ok && !is_failure(judgement.verdict)) return std::nullopt;
      const auto finding = confirming_judge_.sanitizer().check_all(answered, Fills::every).finding;
      if (!finding) return std::nullopt;
      if (judgement.verdict == Verdict::ok || finding->wrong_output) {
        return undefined_behaviour(judgement, *finding);
      }
    } else if (judgement.verdict != known_.judgement.verdict) {
      return std::nullopt;
    }
    if (judgement.verdict == Verdict::wrong_answer) {
      if (std::optional<Error> fault = confirming_judge_.check_reference(answered)) throw *fault;
    }
    return judgement;
  } catch (const Error& error) {
    if (error.culprit == Culprit::refute) throw;
    if (error.culprit == Culprit::reference && !reference_fault_) reference_fault_ = error;
    return std::nullopt;
  }
}

}  // namespace refute
