#include "driver/counterexample/hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "driver/core/strings.h"
#include "driver/counterexample/traceback.h"
#include "driver/judge/compare.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr const char* kSeveralAnswers =
    "If several answers are right, this may be one of them. Then add a --checker. The manual has "
    "one of ten lines, in docs/several-answers.md.";

// One flag that makes the comparison less strict.
struct Leniency {
  std::string flag;
  std::string ignores;
  std::function<void(Comparison&)> apply;
};

Leniency mode_leniency(CompareMode mode, const std::string& name, const std::string& ignores) {
  return {"--compare " + name, ignores, [=](Comparison& comparison) { comparison.mode = mode; }};
}

Leniency tolerance_leniency(const std::string& error) {
  return {"--tolerance " + error, "the last digits of real numbers", [=](Comparison& comparison) {
            comparison.absolute_tolerance = comparison.relative_tolerance = std::stod(error);
          }};
}

// Each set has at most one leniency of a kind. The sets with the fewest come first.
std::vector<std::vector<Leniency>> leniency_sets(const Comparison& comparison, bool has_reals) {
  std::vector<std::vector<Leniency>> sets = {{}};
  const auto add_kind = [&](const std::vector<Leniency>& choices) {
    const std::size_t before = sets.size();
    for (const Leniency& choice : choices) {
      for (std::size_t i = 0; i < before; ++i) {
        sets.push_back(sets[i]);
        sets.back().push_back(choice);
      }
    }
  };
  if (!comparison.ignore_case) {
    add_kind({{"--ignore-case", "letter case", [](Comparison& c) { c.ignore_case = true; }}});
  }
  // A tolerance that is set already is the statement's.
  if (has_reals && comparison.absolute_tolerance <= 0 && comparison.relative_tolerance <= 0) {
    add_kind({tolerance_leniency("1e-6"), tolerance_leniency("1e-4"), tolerance_leniency("1e-2")});
  }
  add_kind({mode_leniency(CompareMode::tokens, "tokens", "whitespace"),
            mode_leniency(CompareMode::unordered_lines, "unordered-lines", "the order of lines"),
            mode_leniency(CompareMode::unordered_tokens, "unordered-tokens", "order")});
  std::ranges::stable_sort(sets, {}, &std::vector<Leniency>::size);
  return sets;
}

// `32768.` at the end of a sentence is none.
bool may_hold_reals(std::string_view output) {
  const auto starts_fraction = [](char a, char b) {
    return (a == '.' && is_digit(b)) || (is_digit(a) && b == 'e');
  };
  return std::ranges::adjacent_find(output, starts_fraction) != output.end();
}

std::optional<std::string> flag_hint(std::string_view expected, std::string_view actual,
                                     const Comparison& comparison) {
  if (count_tokens(expected) != count_tokens(actual)) return std::nullopt;
  const bool has_reals = may_hold_reals(expected) || may_hold_reals(actual);
  for (const std::vector<Leniency>& set : leniency_sets(comparison, has_reals)) {
    Comparison lenient = comparison;
    std::vector<std::string> flags;
    std::vector<std::string> ignored;
    for (const Leniency& leniency : set) {
      leniency.apply(lenient);
      flags.push_back(leniency.flag);
      ignored.push_back(leniency.ignores);
    }
    if (set.empty() || first_difference(expected, actual, lenient)) continue;
    return fmt::format("The outputs differ only in {}. If the statement allows that, add {}",
                       join(ignored, " and "), join(flags, " "));
  }
  return std::nullopt;
}

std::string_view line_number(std::string_view text, std::size_t number) {
  while (--number > 0) take_line(text);
  return trim_end(take_line(text));
}

// A construction is a list or a string. It has the same length as the expected one, or follows a
// line on which both agree, such as YES or the best cost.
bool looks_like_construction(std::string_view expected, std::string_view actual,
                             const Difference& difference) {
  constexpr std::size_t kShortestString = 4;  // longer than YES
  const std::string_view right = line_number(expected, difference.expected.line);
  const std::string_view given = line_number(actual, difference.actual.line);
  if (count_tokens(right) > 1 && count_tokens(given) > 1) {
    return count_tokens(right) == count_tokens(given) || difference.expected.line > 1;
  }
  const bool follows_yes = difference.expected.line > 1 && !right.empty() && !given.empty() &&
                           !parse_number<double>(line_number(expected, 1)) &&
                           line_number(expected, 1) != right && line_number(expected, 1) != given;
  return follows_yes || (right.size() == given.size() && right.size() >= kShortestString &&
                         !parse_number<double>(right));
}

}  // namespace

std::vector<std::string> hints_on(std::string_view expected, std::string_view actual,
                                  const Comparison& comparison) {
  const std::optional<Difference> difference = first_difference(expected, actual, comparison);
  if (!difference) return {};
  if (std::optional<std::string> hint = flag_hint(expected, actual, comparison)) return {*hint};
  if (!looks_like_construction(expected, actual, *difference)) return {};
  return {kSeveralAnswers};
}

void add_hints(const Judging& judging, const Program& solution, Counterexample& found) {
  Judgement& judgement = found.judgement;
  if (judgement.verdict == Verdict::runtime_error && !judgement.finding) {
    judgement.finding = exception_in(judgement.errors, solution);
    for (const Program& other : judging.other_solutions) {
      if (!judgement.finding) judgement.finding = exception_in(judgement.errors, other);
    }
  }
  if (judgement.verdict == Verdict::wrong_answer && judgement.difference) {
    append(found.notes, hints_on(*judgement.expected, judgement.actual, judging.comparison));
    // What a sanitizer found is a far more likely cause.
    if (judgement.finding) std::erase(found.notes, kSeveralAnswers);
  }
  if (judgement.verdict == Verdict::time_limit && solution.language == "python3")
    found.notes.emplace_back("It ran under CPython. If you submit it to PyPy, add --lang pypy3.");
  constexpr std::size_t kLargeInput = 10'000;  // bytes
  if (judgement.verdict == Verdict::wrong_answer && judging.reference &&
      !judgement.answer_is_given && found.input.size() > kLargeInput) {
    found.notes.emplace_back(
        "This input is large. Check that the reference was written for inputs of this size.");
  }
  if (judgement.verdict != Verdict::differ) return;
  for (const SolutionOutput& other : judgement.outputs) {
    for (const std::string& hint : hints_on(judgement.actual, other.output, judging.comparison)) {
      if (std::ranges::count(found.notes, hint) == 0) found.notes.push_back(hint);
    }
  }
}

}  // namespace refute
