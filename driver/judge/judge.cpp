#include "driver/judge/judge.h"

#include <fmt/core.h>

#include "driver/core/stopwatch.h"
#include "driver/core/time_policy.h"
#include "driver/judge/compare.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"

namespace refute {
namespace {

constexpr int kTriesToConfirm = 12;
constexpr int kTriesToReproduce = 100;
constexpr int kDisagreementsAllowed = 3;

// Near a limit, a run may pass or fail by chance, and that says nothing about the program.
bool is_time_or_memory(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit;
}

Judgement flaky(Judgement failure, int failures, int tries) {
  failure.reason =
      fmt::format("it fails {} of {} tries on this input, with {}{}{}", failures, tries,
                  name_of(failure.verdict), failure.reason.empty() ? "" : ": ", failure.reason);
  failure.verdict = Verdict::flaky;
  return failure;
}

Outcome run_sanitized(Runner& sanitized, std::string_view input, const Limits& real) {
  const Limits generous = {real.seconds, 4 * real.megabytes + 512};
  return sanitized.run_one({.input = input}, generous);
}

}  // namespace

Judge::Judge(const Judging& judging, const Program& solution, const std::stop_token& stop)
    : judging_(judging),
      solution_(solution),
      stop_(stop),
      fast_(judging, solution, Isolation::fast, stop),
      fresh_(judging, solution, Isolation::fresh, stop) {}

bool Judge::can_sanitize() {
  if (judging_.interactor) return false;
  if (!sanitized_) sanitized_ = solution_.open(Isolation::fast, stop_, Build::sanitized);
  return *sanitized_ != nullptr;
}

std::vector<CaseResult> Judge::screen(std::span<const Case> cases, const TimeLimits& time_limits) {
  return (trusts_fast_ ? fast_ : fresh_).run(cases, time_limits);
}

std::optional<Finding> Judge::sanitize(std::string_view input) {
  if (!can_sanitize()) return std::nullopt;
  Outcome outcome = run_sanitized(**sanitized_, input, solution_.limits);
  sanitized_trace_ = std::move(outcome.trace);
  std::optional<Finding> finding = parse_finding(outcome.errors);
  return finding && !is_about_resources(*finding) ? finding : std::nullopt;
}

std::optional<Finding> Judge::explain(std::string_view input) {
  if (!can_sanitize()) return std::nullopt;
  const std::unique_ptr<Runner> fresh = solution_.open(Isolation::fresh, stop_, Build::sanitized);
  return parse_finding(run_sanitized(*fresh, input, solution_.limits).errors);
}

// Runs it at least once more, and then until `most` tries or `seconds` are used.
void Judge::try_again(const Case& test, int most, double seconds, Tries& tries) {
  const Stopwatch trying;
  do {
    CaseResult result = run_fresh(test);
    if (result.fault) throw Error(*result.fault);
    ++tries.count;
    if (!is_failure(result.judgement.verdict)) continue;
    ++tries.failures;
    if (!tries.failure) tries.failure = std::move(result.judgement);
  } while (tries.count < most && trying.seconds() < seconds);
}

// The reference is asked once more. For a built-in problem, that checks the tuned solver against
// the naive one, which gave `expected`.
void Judge::check_reference_repeats(const Case& test, const Judgement& judgement) {
  if (test.answer || !judgement.expected || !judging_.compares_outputs()) return;
  const Program& reference =
      judging_.quick_reference ? judging_.quick_reference : judging_.reference;
  const Outcome again =
      reference.open(Isolation::fresh, stop_)->run_one({.input = test.input}, reference.limits);
  if (!again.succeeded() ||
      !first_difference(*judgement.expected, again.output, judging_.comparison)) {
    return;
  }
  if (judging_.quick_reference) {
    throw Error(kExitFault, Culprit::refute,
                "refute's two solvers disagree on this input. That is a bug in refute.",
                std::string(test.input));
  }
  throw helper_fault(Culprit::reference, judging_.reference,
                     "gives different answers to one input. If several are right, add a --checker",
                     {}, std::string(test.input));
}

// A case failed when it was screened, and passes in a fresh process.
Judgement Judge::explain_false_alarm(const Case& test, const CaseResult& screened,
                                     Judgement passed) {
  const Judgement& suspected = screened.judgement;
  const bool same_answer = screened.fault == nullptr && suspected.expected == passed.expected;
  if (!same_answer) check_reference_repeats(test, passed);
  if (same_answer) {
    const Case known = {test.input, passed.expected};
    Tries tries = {.count = 1};
    try_again(known, kTriesToReproduce, time_policy::kReproducing, tries);
    if (tries.failure) return flaky(*tries.failure, tries.failures, tries.count);
    // If the fast engine passes the case now, the engine did not cause the failure, unless an
    // earlier case left some state behind.
    const CaseResult again = screen({&known, 1}, real_limits()).front();
    if (!again.is_suspect() && again.engine == screened.engine && !again.engine->keeps_state) {
      return flaky(suspected, 1, tries.count + 2);
    }
  }
  if (++disagreements_ >= kDisagreementsAllowed) distrust_fast_engines();
  return passed;
}

Judgement Judge::confirm(const Case& test, const CaseResult* screened) {
  CaseResult first = run_fresh(test);
  if (first.fault) throw Error(*first.fault);
  Judgement judgement = std::move(first.judgement);
  if (judgement.verdict == Verdict::skipped) return judgement;
  if (judgement.verdict == Verdict::ok) {
    const bool was_alarm = screened != nullptr && screened->is_suspect() &&
                           !is_time_or_memory(screened->judgement.verdict);
    return was_alarm ? explain_false_alarm(test, *screened, std::move(judgement)) : judgement;
  }

  if (judgement.verdict == Verdict::wrong_answer) {
    check_reference_repeats(test, judgement);
    if (std::optional<Error> fault = fresh_.check_helpers(test.input, judgement)) throw *fault;
  }
  if (is_over_a_limit(judgement.verdict)) {
    return judgement;
  }
  Tries tries = {.count = 1, .failures = 1};
  try_again({test.input, judgement.expected}, kTriesToConfirm, time_policy::kConfirming, tries);
  return tries.failures == tries.count ? judgement : flaky(judgement, tries.failures, tries.count);
}

}  // namespace refute
