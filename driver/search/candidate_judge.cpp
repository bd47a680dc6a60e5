#include "driver/search/candidate_judge.h"

#include <fmt/format.h>

#include "driver/core/time_policy.h"
#include "driver/judge/ending.h"
#include "gen/text.h"

namespace refute {
namespace {

// A brute force may well run out of stack or of array on an input that is larger than this.
constexpr std::int64_t kSmallInput = 40;
constexpr std::uint64_t kAuditsSavedOnLargeInputs = 200;

bool is_beyond_small(const Candidate& candidate) {
  if (!candidate.is_from_model)
    return candidate.has_chosen_size && candidate.id.size.cap > kSmallInput;
  return std::ranges::any_of(*candidate.ranges, [](const ObservedRange& range) {
    return range.most > kSmallInput || range.least < -kSmallInput;
  });
}

}  // namespace

CandidateJudge::CandidateJudge(const Problem& problem, const Program& solution, SearchState& state,
                               ReferenceLimits& limits)
    : problem_(problem),
      solution_(solution),
      state_(state),
      limits_(limits),
      judge_(problem.judging, solution, state.context().stop),
      alone_(no_judging_, solution, state.context().stop),
      auditor_(judge_, state.options(), state.clock()) {}

std::vector<CaseResult> CandidateJudge::screen(std::span<const Candidate> candidates) {
  const auto first = std::ranges::find_if(candidates, &Candidate::is_ready);
  if (first == candidates.end()) return {};
  std::vector<Case> cases = {{first->input}};
  TimeLimits time_limits = judge_.real_limits();
  if (first->check == Check::measure) {
    // A busy machine can make one run too slow.
    const CaseResult result = alone_.run_fresh(cases.front());
    return {result.judgement.verdict == Verdict::time_limit ? alone_.run_fresh(cases.front())
                                                            : result};
  }

  if (first->check != Check::compare) return alone_.screen(cases, time_limits);

  bool can_lower_size = first->has_chosen_size;
  for (auto next = first + 1; next != candidates.end() && !first->is_large; ++next) {
    if (!next->is_ready()) continue;
    cases.push_back({next->input});
    can_lower_size = can_lower_size && next->has_chosen_size;
  }
  if (!first->is_large)
    time_limits.solution = std::min(time_limits.solution, time_policy::cut_off_after(slowest_));
  if (can_lower_size) time_limits.reference = limits_.reference_seconds(time_limits.reference);
  has_screened_ = true;
  std::vector<CaseResult> results = judge_.screen(cases, time_limits);

  std::vector<ReferenceLimits::QuickRun> quick;
  bool has_quick = false;
  for (auto next = first; const CaseResult& result : results) {
    next = std::find_if(next, candidates.end(), std::mem_fn(&Candidate::is_ready));
    const bool is_answered = !result.fault && result.judgement.verdict != Verdict::skipped;
    if (is_answered && result.judgement.verdict != Verdict::invalid)
      limits_.learn_time(result.reference_seconds);
    const bool is_quick = is_answered && result.reference_seconds <= limits_.slow_seconds();
    // A different answer may come from an overflow in the reference, so it shows no safe size.
    if (is_quick && next->ranges && !result.is_suspect())
      quick.push_back({&*next->ranges, result.reference_seconds});
    has_quick = has_quick || is_quick;
    ++next;
  }
  if (has_quick) limits_.learn_quick(quick);
  return results;
}

void CandidateJudge::conclude(Observation& observation, std::uint64_t position,
                              std::string_view strategy) {
  position_ = position;
  strategy_ = strategy;
  const Candidate& candidate = observation.candidate;
  const Judgement& judgement = observation.result.judgement;
  if (candidate.check == Check::compare) learn_about_reference(observation);
  // If the reference was too slow, the candidate is now only run.
  if (candidate.check == Check::compare) conclude_comparison(observation);
  if (candidate.check == Check::run_only || candidate.check == Check::sanitize)
    conclude_run(observation);
  if (candidate.tries_reference && judgement.verdict == Verdict::ok)
    compare_if_reference_keeps_up(observation);

  if (judgement.verdict == Verdict::ok && !candidate.is_large)
    slowest_ = std::max(slowest_, judgement.seconds);
  if (candidate.check == Check::measure ? judgement.verdict != Verdict::time_limit
                                        : !is_failure(judgement.verdict))
    return;
  // The search goes on past a guess only if it can still find an input that is known to be valid.
  const bool can_do_better = !problem_.inputs.sources.empty() || problem_.inputs.can_validate();
  if (candidate.valid_by == ValidBy::inferred && can_do_better) {
    state_.add_guess(position, failure_of(observation));
  } else {
    state_.end_at(position, failure_of(observation), nullptr);
  }
}

// With no rules to say otherwise, an empty input is the generator's mistake.
bool CandidateJudge::is_empty_by_mistake(const Candidate& candidate) const {
  return trim_end(candidate.input).empty() && !problem_.inputs.can_validate();
}

// refute's own inputs are not checked as they are made, which would be slow. They are checked when
// they fail, so that a mistake in one of its generators cannot become a false counterexample.
bool CandidateJudge::breaks_rules(const Candidate& candidate) const {
  return problem_.inputs.rules && problem_.inputs.rules(candidate.input);
}

bool CandidateJudge::is_worth_showing(const Observation& failed) {
  if (breaks_rules(failed.candidate)) return false;
  if (!failed.candidate.may_be_invalid() || !problem_.inputs.sources.empty()) return true;
  if (!guess_filter_) guess_filter_.emplace(problem_, solution_, judge_, state_);
  return guess_filter_->allows(failed);
}

void CandidateJudge::learn_about_reference(Observation& observation) {
  auto& [candidate, result] = observation;
  const bool has_crashed = result.fault && result.fault->culprit == Culprit::reference;
  const bool is_slow = result.judgement.verdict == Verdict::skipped ||
                       result.reference_seconds > limits_.slow_seconds();
  const bool may_be_invalid = candidate.may_be_invalid() || is_empty_by_mistake(candidate);
  if (result.judgement.verdict == Verdict::invalid) state_.note_refusal();
  // An invalid input must not lower the sizes of a generator's valid ones.
  const bool tells_sizes = !may_be_invalid || problem_.inputs.sources.empty();
  if (is_slow && candidate.has_chosen_size && tells_sizes)
    limits_.learn_trouble(candidate, ReferenceLimits::Trouble::slow);
  if (result.fault && may_be_invalid) {
    result = {{.verdict = Verdict::invalid}};
  } else if (has_crashed && is_beyond_small(candidate)) {
    limits_.learn_trouble(candidate, ReferenceLimits::Trouble::crash);
    result = {{.verdict = Verdict::skipped}, result.fault};
  } else if (has_crashed) {
    note_reference_fault(candidate, result);
  }
  if (candidate.is_large && result.judgement.verdict == Verdict::skipped && !may_be_invalid) {
    candidate.check = Check::run_only;
    result = std::move(screen({&candidate, 1}).front());
  }
}

// The search goes on, since the solution may be wrong on an input that the reference can answer.
void CandidateJudge::note_reference_fault(const Candidate& candidate, CaseResult& result) {
  try {
    if (state_.wants_reference_fault(position_)) {
      result = {judge_.confirm({candidate.input}, &result)};
      return;
    }
  } catch (const Error& error) {
    if (error.culprit != Culprit::reference) throw;
    state_.add_reference_fault(
        position_,
        {error.exit_code, error.culprit,
         fmt::format("{}\nThe input came from {}.", error.what(), candidate.origin), error.input});
  }
  result = {{.verdict = Verdict::skipped}, result.fault};
}

void CandidateJudge::conclude_comparison(Observation& observation) {
  auto& [candidate, result] = observation;
  Judgement& judgement = result.judgement;
  if (judgement.verdict == Verdict::skipped || judgement.verdict == Verdict::invalid) return;
  if (is_empty_by_mistake(candidate) || (result.is_suspect() && !is_worth_showing(observation))) {
    if (result.is_suspect()) judgement.verdict = Verdict::invalid;
    return;
  }
  try {
    if (result.is_suspect()) {
      judgement = judge_.confirm({candidate.input}, &result);
      // The user's reference was written for the user's generator, and this input goes far beyond
      // it.
      const bool is_probed = candidate.is_from_model && !problem_.inputs.outline;
      const bool is_far_beyond = is_probed && is_beyond_small(candidate);
      // A guess with no sure answer would not be shown, so it must not end the search.
      const bool is_guess = candidate.valid_by == ValidBy::inferred;
      if (judgement.verdict == Verdict::wrong_answer && (is_far_beyond || is_guess) &&
          judge_.doubts_reference({candidate.input, judgement.expected})) {
        if (is_far_beyond) limits_.learn_trouble(candidate, ReferenceLimits::Trouble::undefined);
        judgement = {.verdict = Verdict::skipped};
        // Beside a generator, such a guess is most likely invalid, and not worth a warning.
        result.has_undefined_answer = !is_guess || problem_.inputs.sources.empty();
      }
      return;
    }
    // The first cases of a strategy are all audited, but large ones would take too long for that.
    CaseId id = candidate.id;
    if (candidate.is_large) id.number += kAuditsSavedOnLargeInputs;
    const Audit audit =
        auditor_.audit(id, {candidate.input, judgement.expected}, state_.wants_finding(position_));
    has_unfinished_audit_ = has_unfinished_audit_ || audit.ran_out_of_time;
    if (audit.was_sanitized) {
      ++sanitized_;
      result.sanitized_trace = judge_.sanitized_trace();
    }
    if (audit.is_suspect && !is_worth_showing(observation)) return;
    if (audit.failure) judgement = *audit.failure;
    if (audit.failure || !audit.is_suspect) return;
    if (audit.was_sanitized) add_finding(observation, audit.is_spare);
    judgement = judge_.confirm({candidate.input});
  } catch (const Error&) {
    if (!candidate.may_be_invalid()) throw;
    judgement.verdict = Verdict::invalid;  // Nobody is at fault for what happens on a guess.
  }
}

void CandidateJudge::conclude_run(Observation& observation) {
  auto& [candidate, result] = observation;
  if (result.is_suspect()) result.judgement = alone_.confirm({candidate.input}, &result);
  if (is_failure(result.judgement.verdict)) ask_whether_valid(observation);
  const bool is_due = state_.options().sanitize == Sanitize::always ||
                      (candidate.check == Check::sanitize &&
                       result.judgement.seconds < time_policy::kSlowestSanitized);
  if (result.judgement.verdict != Verdict::ok || !is_due || !state_.wants_finding(position_) ||
      !alone_.can_sanitize())
    return;
  const bool has_finding = alone_.sanitize(candidate.input).has_value();
  result.sanitized_trace = alone_.sanitized_trace();
  if (has_finding || !result.sanitized_trace.empty()) ++sanitized_;
  if (has_finding) ask_whether_valid(observation);
  if (has_finding && observation.was_judged()) add_finding(observation, false);
}

// A brute force is not written for the limits. So whatever goes wrong with it here is nobody's
// fault, and the input then counts as only run.
void CandidateJudge::compare_if_reference_keeps_up(Observation& observation) {
  auto& [candidate, result] = observation;
  const Program& reference = problem_.judging.reference;
  // A sanitizer build shows it when an integer of C or C++ overflows.
  const bool can_be_checked =
      reference.cannot_overflow() ||
      (reference.family == Family::c && state_.options().sanitize != Sanitize::off);
  if (!can_be_checked || candidate.may_be_invalid()) return;
  const double seconds = std::min(reference.limits.seconds,
                                  time_policy::reference_at_limits(result.judgement.seconds));
  const CaseResult compared = judge_.screen_output(candidate.input, result.judgement, seconds);
  if (compared.fault || !compared.judgement.expected) return;
  Judgement judgement = compared.judgement;
  try {
    if (compared.is_suspect()) {
      if (!judge_.vouches_for_reference({candidate.input, judgement.expected})) return;
      judgement = judge_.confirm({candidate.input}, &compared);
    }
  } catch (const Error&) {
    return;
  }
  if (judgement.verdict == Verdict::skipped || judgement.verdict == Verdict::invalid) return;
  candidate.check = Check::compare;
  result.judgement = std::move(judgement);
}

// The input may break a promise of the statement, which the reference tells by its exit code. If it
// is too slow to tell, and can refuse inputs, this one is only a guess.
void CandidateJudge::ask_whether_valid(Observation& observation) {
  if (breaks_rules(observation.candidate)) {
    observation.result.judgement.verdict = Verdict::invalid;
    return;
  }
  const Program& reference = problem_.judging.reference;
  if (!reference) return;
  const bool may_refuse = state_.has_refusal() || may_refuse_inputs(reference);
  const double seconds = may_refuse || !reference.source
                             ? std::min(reference.limits.seconds, time_policy::kAskingReference)
                             : limits_.slow_seconds();
  const Case test = {observation.candidate.input};
  const CaseResult asked = judge_.screen({&test, 1}, {time_policy::kBatch, seconds}).front();
  if (asked.judgement.verdict == Verdict::invalid) {
    state_.note_refusal();
    observation.result.judgement.verdict = Verdict::invalid;
  } else if (!asked.judgement.expected && may_refuse) {
    observation.candidate.valid_by = ValidBy::inferred;
  }
}

void CandidateJudge::add_finding(const Observation& observation, bool is_spare) {
  Failure finding = failure_of(observation);
  finding.judgement.verdict = Verdict::undefined;
  if (finding.valid_by == ValidBy::inferred) {
    state_.add_guess(position_, std::move(finding));
  } else {
    state_.add_finding(position_, is_spare, std::move(finding));
  }
}

Failure CandidateJudge::failure_of(const Observation& observation) const {
  const auto& [candidate, result] = observation;
  return {.input = candidate.input,
          .judgement = result.judgement,
          .valid_by = candidate.valid_by,
          .origin = std::string(candidate.origin),
          .case_number = state_.options().shard.case_at(position_),
          .strategy = std::string(strategy_)};
}

void CandidateJudge::report(SearchFindings& found) const {
  if (has_screened_) found.engine = &judge_.engine();
  found.engines_disagreed = found.engines_disagreed || judge_.saw_disagreement();
  found.sanitized_cases += sanitized_;
  found.has_unfinished_audit = found.has_unfinished_audit || has_unfinished_audit_;
}

}  // namespace refute
