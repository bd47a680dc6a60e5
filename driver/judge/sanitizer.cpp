#include "driver/judge/sanitizer.h"

#include <bit>

#include "driver/core/time_policy.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"
#include "driver/judge/memcheck.h"

namespace refute {
namespace {

// A program that is random, and wrong half of the time, gets through these once in a million times.
constexpr unsigned kRepeats = 20;
constexpr unsigned kSlowRepeats = 4;

// The program itself ended the run, and neither a limit nor a sanitizer did.
bool ended_by_itself(const Outcome& outcome) {
  return !is_over_a_limit(verdict_of(outcome)) &&
         (outcome.succeeded() || !parse_finding(outcome.errors));
}

bool have_same_result(const Outcome& one, const Outcome& other) {
  return one.succeeded() == other.succeeded() && one.output == other.output;
}

bool is_slow(const Outcome& outcome) { return outcome.seconds > time_policy::kSlowSanitizedRun; }

}  // namespace

Runner* Sanitizer::runner(std::size_t fill) {
  std::optional<std::unique_ptr<Runner>>& opened = runners_.at(fill);
  if (!opened) {
    opened =
        program_.under({.fill = kFills.at(fill)}).open(Isolation::fast, stop_, Build::sanitized);
  }
  return opened->get();
}

Outcome Sanitizer::run(Runner& runner, const Case& test) const {
  const Limits generous = {program_.limits.seconds, 4 * program_.limits.megabytes + 512};
  return runner.run_one({.input = test.input}, generous);
}

bool Sanitizer::is_wrong(const Case& test, const Outcome& outcome) {
  return ended_by_itself(outcome) &&
         (!outcome.succeeded() || cases_.judge_output(test, outcome.output).is_suspect());
}

// Whether another fill gives another result, and both results repeat. The two fills come in an
// irregular order, so that a program which follows the clock or its process ID does not seem to
// follow them.
bool Sanitizer::fill_decides(const Case& test, std::size_t fill, const Outcome& outcome) {
  const unsigned repeats = is_slow(outcome) ? kSlowRepeats : kRepeats;
  for (std::size_t other = kFills.size(); other-- > 0;) {
    if (other == fill) continue;
    const Outcome control = run(*runner(other), test);
    if (!ended_by_itself(control) || have_same_result(control, outcome)) {
      if (is_slow(outcome)) return false;
      continue;
    }
    for (unsigned i = 0; i < repeats; ++i) {
      const bool is_control = std::popcount(i) % 2 != 0;
      const Outcome again = run(*runner(is_control ? other : fill), test);
      if (!have_same_result(again, is_control ? control : outcome)) return false;
    }
    return true;
  }
  return false;
}

SanitizedRun Sanitizer::check(const Case& test, std::size_t fill) {
  if (runner(fill) == nullptr) return {};
  Outcome outcome = run(*runner(fill), test);
  trace_ = std::move(outcome.trace);
  SanitizedRun result = {parse_finding(outcome.errors), false, false, is_slow(outcome)};
  if (result.finding && is_about_resources(*result.finding)) return {};
  result.is_wrong = !result.finding && is_wrong(test, outcome);
  if (result.is_wrong && fill_decides(test, fill, outcome)) {
    result.finding = {.summary = outcome.succeeded()
                                     ? "the answer depends on memory that was never set"
                                     : "the program crashes over memory that was never set",
                      .wrong_output = outcome.output};
  }
  result.finished = result.finding || outcome.succeeded();
  if (result.finding) last_fill_ = fill;
  return result;
}

SanitizedRun Sanitizer::check_all(const Case& test, Fills fills) {
  SanitizedRun result;
  for (std::size_t fill = 0; fill < kFills.size(); ++fill) {
    result = check(test, fill);
    if (result.finding) break;
    // A wrong output was compared with another fill already.
    if (fills == Fills::while_quick && (result.is_wrong || result.is_slow || !result.finished))
      break;
  }
  return result;
}

bool Sanitizer::passes_with_another_fill(const Case& test) {
  const std::size_t other = last_fill_ + 1 == kFills.size() ? 0 : kFills.size() - 1;
  const Outcome outcome = run(*runner(other), test);
  return outcome.succeeded() && !parse_finding(outcome.errors);
}

std::optional<Finding> Sanitizer::explain(const Case& test, Fills fills) {
  if (!is_available()) return std::nullopt;
  std::optional<Finding> quick = check_all(test, fills).finding;
  const Program filled = program_.under({.fill = kFills.at(last_fill_)});
  const Outcome fresh = run(*filled.open(Isolation::fresh, stop_, Build::sanitized), test);
  if (std::optional<Finding> finding = parse_finding(fresh.errors)) {
    if (quick && passes_with_another_fill(test)) {
      finding->summary += "; that depends on memory that was never set";
    }
    return finding;
  }
  if (!quick || !quick->wrong_output || !is_wrong(test, fresh)) return std::nullopt;
  if (const auto memcheck = program_.open(Isolation::fresh, stop_, Build::memcheck)) {
    const Limits generous = {time_policy::kMemcheck, kHelperLimits.megabytes};
    add_memcheck_lines(*quick, program_, memcheck->run_one({.input = test.input}, generous).errors);
  }
  return quick;
}

}  // namespace refute
