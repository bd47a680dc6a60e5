#include "driver/judge/compare.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "driver/judge/unordered.h"
#include "gen/text.h"

namespace refute {
namespace {

// A word and the blanks before it. The word is empty at the end of the text.
struct Step {
  std::string_view gap;
  std::string_view word;
};

Step take_step(std::string_view& rest) {
  const char* begin = rest.data();
  const std::string_view word = take_word(rest);
  return {{begin, word.data()}, word};
}

bool is_integer(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  return word.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<double> finite_value(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const std::optional<double> value = parse_number<double>(word);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

bool are_close(std::string_view expected, std::string_view actual, const Comparison& comparison) {
  const bool has_tolerance = comparison.absolute_tolerance > 0 || comparison.relative_tolerance > 0;
  if (!has_tolerance && !comparison.integers_are_reals) return false;
  const std::optional<double> right = finite_value(expected);
  const std::optional<double> given = finite_value(actual);
  if (!right || !given) return false;
  const double allowed =
      std::max(comparison.absolute_tolerance, comparison.relative_tolerance * std::abs(*right));
  if (comparison.integers_are_reals) return std::abs(*right - *given) <= allowed;
  if (is_integer(expected) && is_integer(actual)) return *right == 0 && *given == 0;  // "-0"
  // Outputs rounded to the tolerance's own digit may differ by exactly that much, or in binary by a
  // hair more.
  return std::abs(*right - *given) <= allowed + std::min(allowed, std::abs(*right) * 4e-16);
}

bool words_match(std::string_view expected, std::string_view actual, const Comparison& comparison) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return expected == actual ||
         (comparison.ignore_case && std::ranges::equal(expected, actual, {}, lower, lower)) ||
         are_close(expected, actual, comparison);
}

bool gaps_match(const Step& expected, const Step& actual, CompareMode mode) {
  if (mode == CompareMode::tokens) return true;
  if (mode == CompareMode::exact) return expected.gap == actual.gap;
  // By lines, blanks do not count at the end of a line or of the text.
  if (expected.word.empty() || actual.word.empty()) return true;
  const auto indent = [](std::string_view gap) { return gap.substr(gap.rfind('\n') + 1); };
  return std::ranges::count(expected.gap, '\n') == std::ranges::count(actual.gap, '\n') &&
         indent(expected.gap) == indent(actual.gap);
}

// The site accepts a line end in place of a space, or one space before a line end, but not both in
// one output.
bool testcase_ac_accepts(std::string_view expected, std::string_view actual) {
  const auto with_line_ends = [](std::string_view text, bool as_spaces) {
    std::string changed;
    for (text = trim_end(text); !text.empty();) {
      std::string_view line = take_line(text);
      if (!as_spaces && line.ends_with(' ')) line.remove_suffix(1);
      (changed += line) += as_spaces ? ' ' : '\n';
    }
    return changed;
  };
  return with_line_ends(expected, false) == with_line_ends(actual, false) ||
         with_line_ends(expected, true) == with_line_ends(actual, true);
}

std::optional<Difference> testcase_ac_difference(std::string_view expected, std::string_view actual,
                                                 bool is_answer_file) {
  if (testcase_ac_accepts(expected, actual)) return std::nullopt;
  if (is_answer_file &&
      testcase_ac_accepts(without_trailing_blanks(expected), without_trailing_blanks(actual))) {
    return std::nullopt;
  }
  // A wrong word says more than a wrong blank before it.
  for (const CompareMode mode : {CompareMode::tokens, CompareMode::lines}) {
    if (auto difference = first_difference(expected, actual, {.mode = mode})) return difference;
  }
  return first_difference(expected, actual, {.mode = CompareMode::exact});
}

}  // namespace

Span span_of(std::string_view part, std::string_view text) {
  const std::string_view before(text.data(), part.data());
  return {.offset = before.size(),
          .length = part.size(),
          .line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          .column = before.size() - before.rfind('\n')};
}

std::string without_trailing_blanks(std::string_view output) {
  std::string trimmed;
  for (output = trim_end(output); !output.empty();) {
    trimmed += trim_end(take_line(output));
    if (!output.empty()) trimmed += '\n';
  }
  return trimmed;
}

std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison, bool is_answer_file) {
  if (expected == actual) return std::nullopt;
  if (comparison.mode == CompareMode::testcase_ac) {
    return testcase_ac_difference(expected, actual, is_answer_file);
  }
  if (comparison.mode == CompareMode::unordered_tokens ||
      comparison.mode == CompareMode::unordered_lines) {
    return unordered_difference(expected, actual, comparison);
  }
  for (std::string_view expected_rest = expected, actual_rest = actual;;) {
    Step right = take_step(expected_rest);
    Step given = take_step(actual_rest);
    if (!gaps_match(right, given, comparison.mode)) {
      const auto [right_end, given_end] = std::ranges::mismatch(right.gap, given.gap);
      return Difference{span_of({right_end, right.gap.end()}, expected),
                        span_of({given_end, given.gap.end()}, actual)};
    }
    if (!words_match(right.word, given.word, comparison)) {
      return Difference{span_of(right.word, expected), span_of(given.word, actual)};
    }
    if (right.word.empty()) return std::nullopt;
  }
}

}  // namespace refute
