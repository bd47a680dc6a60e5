#include "driver/judge/judge.h"

#include <fmt/core.h>

#include "driver/core/stopwatch.h"
#include "driver/judge/compare.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"

namespace refute {
namespace {

constexpr int kTriesToConfirm = 12;
constexpr double kSecondsToConfirm = 0.25;
constexpr int kTriesToReproduce = 100;
constexpr double kSecondsToReproduce = 1;
constexpr int kDisagreementsAllowed = 3;

// Near a limit, a run may pass or fail by chance, and that says nothing about the program.
bool is_about_a_limit(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit;
}

Judgement flaky(Judgement failure, int failures, int tries) {
  failure.reason =
      fmt::format("it fails {} of {} tries on this input, with {}{}{}", failures, tries,
                  name_of(failure.verdict), failure.reason.empty() ? "" : ": ", failure.reason);
  failure.verdict = Verdict::flaky;
  return failure;
}

std::optional<Finding> find_with(Runner& sanitized, std::string_view input, const Limits& real) {
  const Limits roomy = {real.seconds, 4 * real.megabytes + 512};
  return parse_finding(sanitized.run_one({.input = input}, roomy).errors);
}

}  // namespace

Judge::Judge(const Problem& problem, const Program& solution)
    : problem_(problem),
      fast_(problem, solution, Panel::Pace::fast),
      fresh_(problem, solution, Panel::Pace::fresh) {
  if (solution.sanitized_fast && !problem.interactor) {
    sanitized_fast_ = solution.sanitized_fast();
    sanitized_fresh_ = solution.sanitized_fresh();
  }
}

std::vector<Ruling> Judge::screen(std::span<const Case> cases, const Patience& patience) {
  return (trusts_fast_ ? fast_ : fresh_).rule(cases, patience);
}

std::optional<Finding> Judge::sanitize(std::string_view input) {
  if (!can_sanitize()) return std::nullopt;
  std::optional<Finding> finding = find_with(*sanitized_fast_, input, problem_.limits);
  return finding && !is_about_resources(*finding) ? finding : std::nullopt;
}

std::optional<Finding> Judge::explain(std::string_view input) {
  if (!can_sanitize()) return std::nullopt;
  return find_with(*sanitized_fresh_, input, problem_.limits);
}

// Runs it at least once more, and then until `most` tries or `seconds` are used.
void Judge::try_again(const Case& test, int most, double seconds, Tries& tries) {
  const Stopwatch trying;
  do {
    Ruling ruling = rule_afresh(test);
    if (ruling.fault) throw Error(*ruling.fault);
    ++tries.count;
    if (!is_failure(ruling.judgement.verdict)) continue;
    ++tries.failures;
    if (!tries.failure) tries.failure = std::move(ruling.judgement);
  } while (tries.count < most && trying.seconds() < seconds);
}

// The reference is asked once more. For a built-in problem that sets the tuned solver against the
// naive one, which gave `expected`.
void Judge::doubt_reference(const Case& test, const Judgement& judgement) {
  if (test.answer || !judgement.expected || problem_.checker || problem_.interactor) return;
  const Outcome again =
      problem_.reference.fresh()->run_one({.input = test.input}, problem_.helper_limits);
  if (!again.succeeded() ||
      !first_difference(*judgement.expected, again.output, problem_.comparison)) {
    return;
  }
  if (problem_.naive_reference) {
    throw Error(kExitFault, Culprit::refute,
                "refute's two solvers disagree on this input. That is a bug in refute.",
                std::string(test.input));
  }
  throw helper_fault(Culprit::reference, problem_.reference,
                     "gives different answers to one input. If several are right, add a --checker",
                     {}, std::string(test.input));
}

// A case failed when it was screened, and passes in a fresh process.
Judgement Judge::explain_false_alarm(const Case& test, const Ruling& screened, Judgement passed) {
  const Judgement& suspected = screened.judgement;
  const bool same_answer = screened.fault == nullptr && suspected.expected == passed.expected;
  if (!same_answer) doubt_reference(test, passed);
  if (same_answer) {
    const Case known = {test.input, passed.expected};
    Tries tries = {.count = 1};
    try_again(known, kTriesToReproduce, kSecondsToReproduce, tries);
    if (tries.failure) return flaky(*tries.failure, tries.failures, tries.count);
    // A fast engine that does not repeat its own failure was not the cause of it, unless it is an
    // interpreter, where an earlier case may have been.
    const Ruling again = screen({&known, 1}, full_patience()).front();
    if (!again.needs_a_look() && again.engine == screened.engine && again.engine != "warm") {
      return flaky(suspected, 1, tries.count + 2);
    }
  }
  if (++disagreements_ >= kDisagreementsAllowed) distrust_fast_engines();
  return passed;
}

Judgement Judge::confirm(const Case& test, const Ruling* screened) {
  Ruling first = rule_afresh(test);
  if (first.fault) throw Error(*first.fault);
  Judgement judgement = std::move(first.judgement);
  if (judgement.verdict == Verdict::skipped) return judgement;
  if (judgement.verdict == Verdict::ok) {
    const bool was_alarm = screened != nullptr && screened->needs_a_look() &&
                           !is_about_a_limit(screened->judgement.verdict);
    return was_alarm ? explain_false_alarm(test, *screened, std::move(judgement)) : judgement;
  }

  if (judgement.verdict == Verdict::wrong_answer) {
    doubt_reference(test, judgement);
    if (std::optional<Error> fault = fresh_.doubt_helpers(test.input, judgement)) throw *fault;
  }
  if (is_about_a_limit(judgement.verdict) || judgement.verdict == Verdict::output_limit) {
    return judgement;
  }
  Tries tries = {.count = 1, .failures = 1};
  try_again({test.input, judgement.expected}, kTriesToConfirm, kSecondsToConfirm, tries);
  return tries.failures == tries.count ? judgement : flaky(judgement, tries.failures, tries.count);
}

}  // namespace refute
