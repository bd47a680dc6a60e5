#include "gen/format/doubts.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "gen/format/properties.h"
#include "gen/text.h"

namespace refute::format {
namespace {

constexpr std::string_view kDigits = "0123456789";

const Syntax& last_leaf(const Syntax& syntax) {
  return syntax.size() == 0 ? syntax : last_leaf(syntax.children.back());
}

// In `1..5,100`, the comma starts a new clause.
std::optional<std::string> doubt_comma(const Syntax& before, const Syntax& after) {
  const std::string_view front = last_leaf(before).text;
  const std::string_view back = after.text.substr(0, after.text.find_first_not_of(kDigits));
  const bool are_two_words = before.part == Part::number && after.part == Part::number;
  if (are_two_words || front.size() > 3 || front.find_first_not_of(kDigits) != front.npos ||
      front.starts_with('0') || back.size() != 3 ||
      front.data() + front.size() + 1 != back.data()) {
    return std::nullopt;
  }
  return fmt::format(
      "`{0},{1}` is read as two things, {0} and then {1}. If it is one number, write it with no "
      "comma. If it is two, put a space after the comma",
      front, back);
}

// In `sum a % 2 = 0`, the remainder is taken of each value.
std::optional<std::string> doubt_sum(const Syntax& sum) {
  const Syntax& term = sum[0];
  const bool is_bracketed = trim_end({sum.text.data(), term.text.data()}).ends_with('(');
  if (term.part != Part::expression || is_bracketed || term[term.size() - 2].text != "%") {
    return std::nullopt;
  }
  const char* sign = term[term.size() - 2].text.data();
  std::string_view summed = trim_end({term.text.data(), sign});
  if (summed.starts_with('(') && summed.find(')') == summed.size() - 1) {
    summed = summed.substr(1, summed.size() - 2);
  }
  // The other meaning can be written only for one name.
  if (summed.find_first_of("+-*/%^(") != std::string_view::npos) return std::nullopt;
  return fmt::format(
      "{} adds up the remainders of the values. For the remainder of their sum, write `(sum {}) "
      "{}`. To keep this meaning, write `sum ({})`",
      cite(sum.text), summed, std::string_view(sign, sum.text.data() + sum.text.size()), term.text);
}

// `n in [1, 100]`, `[1..100]` and `[1-100]` are one letter, of those between the brackets.
std::optional<std::string> doubt_letters(const Syntax& word) {
  const std::string_view letters = word[0].text.substr(1, word[0].text.size() - 2);
  if (word.size() > 1 || letters.find_first_of(kDigits) > 1) return std::nullopt;
  for (const std::string_view sign : {",", "..", "-"}) {
    const std::size_t at = letters.find(sign, 1);
    if (at == std::string_view::npos || at + sign.size() == letters.size()) continue;
    const std::string_view high = letters.substr(at + sign.size());
    // `[0-9]`, `[1-8*]` and `[1-35-7]` are letters, and are meant so.
    if (sign == "-" && (high.size() == 1 || high.find_first_not_of(kDigits) != high.npos)) break;
    return fmt::format("{} is read as one of these letters. For a range of numbers, write `{}..{}`",
                       cite(word.text), with_single_spaces(letters.substr(0, at)),
                       with_single_spaces(high));
  }
  return std::nullopt;
}

bool names(const Syntax& syntax, std::string_view name) {
  return syntax.text == name || std::ranges::any_of(syntax.children, [&](const Syntax& child) {
           return names(child, name);
         });
}

// In a statement, `1 <= l, r <= n` gives both limits to both values.
std::optional<std::string> doubt_shared_limits(const Syntax& lower, const Syntax& upper) {
  const auto is_rising = [](const Syntax& rule) {
    return rule.part == Part::condition && rule.size() == 3 && rule[1].text.starts_with('<');
  };
  if (!is_rising(lower) || !is_rising(upper) || last_leaf(lower[0]).part != Part::number ||
      lower[0].part == Part::expression || lower[2].part != Part::name ||
      upper[0].part != Part::name || names(upper, lower[2].text))
    return std::nullopt;
  return fmt::format(
      "`{0} {1} {2}, {3} {4} {5}` is read as one limit for {2} and one for {3}. If both have both "
      "limits, write `{0} {1} {2} {4} {5}, {0} {1} {3} {4} {5}`. If not, swap the two rules",
      lower[0].text, lower[1].text, lower[2].text, upper[0].text, upper[1].text, upper[2].text);
}

// `a != b != c` does not compare a with c.
std::optional<std::string> doubt_chain(const Syntax& chain) {
  for (std::size_t i = 1; i + 2 < chain.size(); i += 2) {
    if (chain[i].text != "!=" || chain[i + 2].text != "!=" || chain[i - 1].part != Part::name ||
        chain[i + 3].part != Part::name)
      continue;
    return fmt::format(
        "{0} allows {1} and {2} to be equal. If all must differ, write `{1} != {3}, {3} != {2}, "
        "{1} != {2}`",
        cite(chain.text), chain[i - 1].text, chain[i + 3].text, chain[i + 1].text);
  }
  return std::nullopt;
}

// In `decreasing, sorted`, the later order replaces the earlier one. `sorted, decreasing` gives
// what its writer wants.
std::optional<std::string> doubt_second_order(const Syntax& line, std::size_t clause) {
  const std::optional<Relation> order = order_named(line[clause].text);
  for (std::size_t i = clause; order && i-- > 0 && line[i].part == Part::name;) {
    const std::optional<Relation> earlier = order_named(line[i].text);
    if (!earlier || line[i].text == "sorted" ||
        is_rising_order(*earlier) == is_rising_order(*order))
      continue;
    return fmt::format("{} replaces {}, so the values {}. Keep only one of the two",
                       cite(line[clause].text), cite(line[i].text),
                       is_rising_order(*order) ? "rise" : "fall");
  }
  return std::nullopt;
}

void add_doubts(const Syntax& syntax, std::vector<InputError>& doubts) {
  const auto add = [&](Place place, std::optional<std::string> message) {
    if (message) doubts.push_back({place.line, place.column, std::move(*message)});
  };
  if (syntax.part == Part::sum) add(syntax.place, doubt_sum(syntax));
  if (syntax.part == Part::condition) add(syntax.place, doubt_chain(syntax));
  if (syntax.part == Part::word) add(syntax.place, doubt_letters(syntax));
  for (std::size_t i = 0; i < syntax.size(); ++i) {
    if (syntax.part == Part::line && i > 0) {
      add(last_leaf(syntax[i - 1]).place, doubt_comma(syntax[i - 1], syntax[i]));
      add(syntax[i - 1].place, doubt_shared_limits(syntax[i - 1], syntax[i]));
      add(syntax[i].place, doubt_second_order(syntax, i));
    }
    add_doubts(syntax[i], doubts);
  }
}

}  // namespace

std::vector<InputError> find_doubts(const Syntax& file) {
  std::vector<InputError> doubts;
  add_doubts(file, doubts);
  return doubts;
}

}  // namespace refute::format
