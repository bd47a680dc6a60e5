#include "driver/judge/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "driver/judge/compare.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"

namespace refute {
namespace {

constexpr int kTriesToConfirm = 12;
constexpr int kTriesToReproduce = 100;
constexpr int kQuickTries = 3000;
constexpr std::size_t kQuickTriesAtOnce = 20;
constexpr int kRoundsToCompare = 3;
constexpr std::uint32_t kReferenceHashSeeds = 12;
constexpr std::array kSignsOfSets = {"set(", "set)", "set,", "{", "hash", ".keys(", ".items("};
constexpr int kDisagreementsAllowed = 3;

// Near a limit, a run may pass or fail by chance, and that says nothing about the program.
bool is_time_or_memory(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit;
}

std::string verdict_in_words(const Judgement& failure) {
  return fmt::format("{}{}{}", name_of(failure.verdict), failure.reason.empty() ? "" : ": ",
                     failure.reason);
}

Judgement flaky(Judgement failure, int failures, int tries) {
  failure.reason = fmt::format("it fails {} of {} tries on this input, with {}", failures, tries,
                               verdict_in_words(failure));
  failure.verdict = Verdict::flaky;
  return failure;
}

}  // namespace

bool may_use_sets(const Program& program) {
  const auto is_in_source = [&](std::string_view sign) { return contains(*program.source, sign); };
  return program.has_hash_seed() && program.source &&
         std::ranges::any_of(kSignsOfSets, is_in_source);
}

Judgement undefined_behaviour(Judgement ordinary, Finding finding) {
  ordinary.verdict = Verdict::undefined;
  ordinary.reason = finding.summary;
  if (finding.wrong_output) {
    ordinary.actual = *finding.wrong_output;
    ordinary.difference.reset();
  }
  ordinary.finding = std::move(finding);
  return ordinary;
}

Judge::Judge(const Judging& judging, const Program& solution, const std::stop_token& stop,
             std::uint32_t hash_seed)
    : judging_(judging),
      solution_(solution.under({.hash_seed = hash_seed})),
      stop_(stop),
      hash_seed_(hash_seed),
      fast_(judging, solution_, Isolation::fast, stop),
      fresh_(judging, solution_, Isolation::fresh, stop),
      sanitizer_(solution_, fast_, stop),
      reference_sanitizer_(judging.reference, fast_, stop) {}

std::vector<CaseResult> Judge::screen(std::span<const Case> cases, const TimeLimits& time_limits) {
  return (trusts_fast_ ? fast_ : fresh_).run(cases, time_limits);
}

std::optional<Finding> Judge::sanitize(std::string_view input) {
  return can_sanitize() ? sanitizer_.check_again({input}).finding : std::nullopt;
}

bool Judge::doubts_reference(const Case& answered) {
  return judging_.reference && !judging_.interactor &&
         reference_sanitizer_.check_all(answered).finding;
}

bool Judge::vouches_for_reference(const Case& answered) {
  if (judging_.reference.cannot_overflow()) return true;
  const SanitizedRun run = reference_sanitizer_.check_all(answered);
  return run.finished && !run.finding;
}

// A brute force is often written for small inputs only. Its answer proves nothing where it
// overflows an array or an integer.
std::optional<Error> Judge::check_reference(const Case& answered) {
  if (!doubts_reference(answered)) return std::nullopt;
  const std::optional<Finding> finding = reference_sanitizer_.explain(answered);
  if (!finding || is_about_resources(*finding)) return std::nullopt;
  const std::string place =
      finding->file.empty() ? "" : fmt::format("{}:{}: ", finding->file, finding->line);
  return helper_fault(Culprit::reference, judging_.reference,
                      "disagrees with the solution, but has undefined behaviour on this input. "
                      "Fix it, lower the limits of the inputs, or trust it with --sanitize off",
                      place + finding->summary, std::string(answered.input));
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

// On a new fast engine, so that nothing is left from other cases.
Judge::Tries Judge::repeat_until_failure(const Case& test) {
  CaseRunner runner(judging_, solution_, Isolation::fast, stop_);
  const std::vector<Case> copies(kQuickTriesAtOnce, test);
  const Stopwatch trying;
  Tries tries;
  while (tries.count < kQuickTries && trying.seconds() < time_policy::kRepeating) {
    for (CaseResult& result : runner.run(copies, real_limits())) {
      ++tries.count;
      const Verdict verdict = result.judgement.verdict;
      if (!is_failure(verdict) || is_time_or_memory(verdict)) continue;
      return {tries.count, 1, std::move(result.judgement)};
    }
  }
  return tries;
}

// Fresh processes are too slow to see a rare failure again. A fast engine may cause a failure
// itself, or keep some state that does. But that happens on the same try each time, so a failure
// that comes on different tries is the program's own.
std::optional<Judgement> Judge::find_rare_failure(const Case& answered) {
  Tries tries = {.count = 1};
  try_again(answered, kTriesToReproduce, time_policy::kReproducing, tries);
  if (tries.failure) return flaky(*tries.failure, tries.failures, tries.count);
  const Tries first = repeat_until_failure(answered);
  if (!first.failure) return std::nullopt;
  tries = {tries.count + first.count, 1};
  for (int round = 0; round < kRoundsToCompare; ++round) {
    const Tries next = repeat_until_failure(answered);
    tries = {tries.count + next.count, tries.failures + next.failures};
    const bool differs = next.failure ? next.count != first.count : next.count >= first.count;
    if (differs) return flaky(*first.failure, tries.failures, tries.count);
  }
  return std::nullopt;
}

// The reference is asked once more, and with other hash seeds if it has one. For a built-in
// problem, that checks the tuned solver against the naive one, which gave `expected`.
void Judge::check_reference_repeats(const Case& test, const Judgement& judgement) {
  if (test.answer || !judgement.expected || !judging_.compares_outputs()) return;
  const Program& reference =
      judging_.quick_reference ? judging_.quick_reference : judging_.reference;
  double seconds = 0;
  for (std::uint32_t seed = 1;; ++seed) {
    const Outcome again = reference.under({.hash_seed = seed})
                              .open(Isolation::fresh, stop_)
                              ->run_one({.input = test.input}, reference.limits);
    if (!again.succeeded()) return;
    if (first_difference(*judgement.expected, again.output, judging_.comparison)) break;
    seconds += again.seconds;
    if (!may_use_sets(reference) || seed == kReferenceHashSeeds) return;
    if (seconds > time_policy::kCheckingReference) return;
  }
  if (judging_.quick_reference) {
    throw Error(kExitFault, Culprit::refute,
                "refute's two solvers disagree on this input. That is a bug in refute.",
                std::string(test.input));
  }
  if (std::optional<Error> fault = check_reference({test.input, judgement.expected})) throw *fault;
  throw helper_fault(Culprit::reference, judging_.reference,
                     "gives different answers to one input. If several are right, add a --checker",
                     {}, std::string(test.input));
}

// A case failed when it was screened, and passes in a fresh process.
Judgement Judge::explain_false_alarm(const Case& test, const CaseResult& screened,
                                     Judgement passed) {
  const Judgement& suspected = screened.judgement;
  const Case known = with_answer(test.input, passed);
  if (screened.fault == nullptr && suspected.expected == passed.expected) {
    if (auto finding = can_sanitize() ? sanitizer_.check_all(known).finding : std::nullopt) {
      return undefined_behaviour(passed, std::move(*finding));
    }
    if (std::optional<Judgement> failure = find_rare_failure(known)) return *failure;
    // If the same engine passes the case now, the engine did not cause the failure, unless an
    // earlier case left some state behind.
    const CaseResult again = screened.engine == &fresh_.engine()
                                 ? run_fresh(known)
                                 : screen({&known, 1}, real_limits()).front();
    if (!again.is_suspect() && again.engine == screened.engine && !again.engine->keeps_state) {
      Judgement once = suspected;
      once.reason = "it failed once on this input and never again, with " + verdict_in_words(once);
      once.verdict = Verdict::flaky;
      return once;
    }
  } else if (!test.answer) {
    check_reference_repeats(test, passed);
    if (std::optional<Error> fault = screened.fault ? std::nullopt : check_reference(known)) {
      throw *fault;
    }
  }
  if (++disagreements_ >= kDisagreementsAllowed) distrust_fast_engines();
  return passed;
}

Judgement Judge::judge_fresh(const Case& test, const CaseResult* screened) {
  CaseResult first = run_fresh(test);
  if (first.fault) throw Error(*first.fault);
  Judgement judgement = std::move(first.judgement);
  if (judgement.verdict == Verdict::ok) {
    const bool was_alarm = screened != nullptr && screened->is_suspect() &&
                           !is_time_or_memory(screened->judgement.verdict);
    return was_alarm ? explain_false_alarm(test, *screened, std::move(judgement)) : judgement;
  }

  if (!is_failure(judgement.verdict) || is_over_a_limit(judgement.verdict)) return judgement;

  const Case known = with_answer(test.input, judgement);
  if (judgement.verdict == Verdict::wrong_answer) {
    check_reference_repeats(test, judgement);
    if (std::optional<Error> fault = fresh_.check_helpers(test.input, judgement)) throw *fault;
    // An answer from unset memory is wrong or right by luck, so WA would not be a stable verdict.
    const auto finding = can_sanitize() ? sanitizer_.check_all(known).finding : std::nullopt;
    if (finding && finding->wrong_output) return undefined_behaviour(judgement, *finding);
  }
  Tries tries = {.count = 1, .failures = 1};
  try_again(known, kTriesToConfirm, time_policy::kConfirming, tries);
  return tries.failures == tries.count ? judgement : flaky(judgement, tries.failures, tries.count);
}

Judgement Judge::confirm(const Case& test, const CaseResult* screened) {
  Judgement judgement = judge_fresh(test, screened);
  judgement.hash_seed = hash_seed_;
  return judgement;
}

std::optional<Judgement> Judge::recheck(const Case& test, std::optional<std::string_view> expected,
                                        std::uint32_t hash_seed) {
  if (has_hash_seed() && hash_seed != hash_seed_) {
    return Judge(judging_, solution_, stop_, hash_seed).recheck(test, expected, hash_seed);
  }
  const CaseResult result = run_fresh({test.input, expected, test.answer_is_given});
  if (!result.is_suspect()) return std::nullopt;
  Judgement judgement = confirm(test, &result);
  return is_failure(judgement.verdict) ? std::optional(std::move(judgement)) : std::nullopt;
}

}  // namespace refute
