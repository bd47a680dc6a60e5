#include "driver/search/guess_filter.h"

#include <fmt/format.h>

#include <array>

#include "driver/core/strings.h"
#include "driver/search/examples.h"

namespace refute {
namespace {

// What Python and Java say when the input does not have the layout that the program expects.
constexpr std::array kReadingErrors = {"invalid literal for int()", "could not convert string",
                                       "values to unpack",          "EOFError",
                                       "InputMismatchException",    "NoSuchElementException"};

bool cannot_read_input(const Judgement& judgement) {
  const auto is_said = [&](std::string_view error) { return contains(judgement.errors, error); };
  return judgement.verdict == Verdict::runtime_error &&
         std::ranges::any_of(kReadingErrors, is_said);
}

}  // namespace

GuessFilter::GuessFilter(const Problem& problem, const Program& solution, Judge& judge,
                         SearchState& state)
    : solution_(solution),
      judge_(judge),
      state_(state),
      witness_(problem, solution, examples_from_samples(problem, state.context().stop),
               state.context().stop) {}

// A right program is written for the statement's limits. Beyond them it runs past an array, out of
// time or past its "infinity". A wrong answer with no such cause, or with an overflow, is more
// likely to be a mistake. For that, the result is empty.
std::string_view GuessFilter::sign_of_a_limit(const Observation& failed) {
  const Judgement& judgement = failed.result.judgement;
  constexpr std::string_view kUndefined = "has undefined behaviour";
  if (judgement.verdict == Verdict::time_limit) return "is too slow";
  if (judgement.verdict == Verdict::memory_limit) return "needs too much memory";
  if (judgement.verdict == Verdict::runtime_error) return "crashes";
  if (judgement.verdict == Verdict::undefined) return kUndefined;
  if (judgement.verdict != Verdict::wrong_answer && judgement.verdict != Verdict::differ)
    return "fails";
  if (std::string_view output = judgement.actual; is_infinity_of(solution_, take_word(output)))
    return "prints its \"infinity\"";
  const std::optional<Finding> finding = judge_.sanitize(failed.candidate.input);
  return finding && !contains(finding->summary, "cannot be represented") ? kUndefined : "";
}

bool GuessFilter::allows(const Observation& failed) {
  const Candidate& candidate = failed.candidate;
  if (cannot_read_input(failed.result.judgement) || !witness_.accepts(candidate.input))
    return false;
  const std::optional<FieldValue>& beyond = candidate.value_beyond_samples;
  const std::string_view sign = beyond ? sign_of_a_limit(failed) : "";
  if (sign.empty()) return true;
  state_.note_limit_of_solution(fmt::format("{} on an input with {} = {}", sign,
                                            candidate.ranges->at(beyond->field).name,
                                            beyond->value));
  return false;
}

}  // namespace refute
