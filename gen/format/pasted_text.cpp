#include "gen/format/pasted_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "gen/text.h"

namespace refute::format {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

// Where one sign starts with another, the longer comes first.
constexpr auto kPastedSigns = std::to_array<Spelling>({
    {"≤", "<="},          {"≦", "<="},          {"⩽", "<="},      {"≥", ">="},     {"≧", ">="},
    {"⩾", ">="},          {"≠", "!="},          {"×", "*"},       {"·", "*"},      {"⋅", "*"},
    {"∗", "*"},           {"−", "-"},           {"–", "-"},       {"∣", "|"},      {"…", ".."},
    {"\u00a0", " "},      {"\u2009", " "},      {"\u200b", " "},  {"\u202f", " "}, {"\u3000", " "},
    {"\\leqq", "<="},     {"\\leqslant", "<="}, {"\\leq", "<="},  {"\\le", "<="},  {"\\geqq", ">="},
    {"\\geqslant", ">="}, {"\\geq", ">="},      {"\\ge", ">="},   {"\\neq", "!="}, {"\\ne", "!="},
    {"\\lt", "<"},        {"\\gt", ">"},        {"\\times", "*"}, {"\\cdot", "*"},
});

constexpr auto kOtherProperties = std::to_array<Spelling>({
    {"even", "for an even number, write a rule such as `n % 2 = 0`"},
    {"odd", "for an odd number, write a rule such as `n % 2 = 1`"},
    {"nondecreasing", "write `sorted` for this order"},
    {"ascending", "write `sorted` if values may be equal, or `increasing` if not"},
    {"descending", "write `nonincreasing` if values may be equal, or `decreasing` if not"},
    {"unique", "write `distinct` if no value comes twice"},
    {"different", "write `distinct` if no value comes twice"},
    {"undirected", "leave out `undirected`: edges have no direction unless you write `directed`"},
    {"weighted", "give the weight a name and a range, as in `tree n, w in 1..1e9`"},
});

constexpr std::string_view kCountAdvice =
    ". To count a constant, write the rule `count 3 in a >= 1`. To count another value, write "
    "`(count x in a) >= 1` after `x`. For anything else, see the cookbook in docs/formats.md";

constexpr std::array<std::string_view, 10> kRaisedDigits = {"⁰", "¹", "²", "³", "⁴",
                                                            "⁵", "⁶", "⁷", "⁸", "⁹"};

// How many bytes at the start of `rest` are the user's own: a comment, quoted text or letters.
std::size_t verbatim_length(std::string_view rest) {
  if (std::string_view("#\"[").find(rest[0]) == std::string_view::npos) return 0;
  const char closing = rest[0] == '[' ? ']' : rest[0] == '"' ? '"' : '\n';
  std::size_t end = 1;
  for (bool is_escaped = false; end < rest.size() && rest[end] != '\n'; ++end) {
    if (rest[end] == closing && !is_escaped) return end + 1;
    is_escaped = !is_escaped && closing == ']' && rest[end] == '\\';
  }
  return end;
}

// Takes 10⁹ or 10^{9} without its 10, and gives "^9".
std::string take_exponent(std::string_view& rest) {
  std::string digits;
  if (rest.starts_with("^{")) {
    const std::size_t end = std::min(rest.find_first_not_of("0123456789", 2), rest.size());
    if (end == 2 || !rest.substr(end).starts_with('}')) return "";
    digits = rest.substr(2, end - 2);
    rest.remove_prefix(end + 1);
  }
  while (true) {
    const auto digit =
        std::ranges::find_if(kRaisedDigits, [&](auto d) { return rest.starts_with(d); });
    if (digit == kRaisedDigits.end()) return digits.empty() ? "" : "^" + digits;
    digits += static_cast<char>('0' + (digit - kRaisedDigits.begin()));
    rest.remove_prefix(digit->size());
  }
}

std::string take_sign(std::string_view& rest) {
  if (static_cast<unsigned char>(rest[0]) <= '~' && rest[0] != '\\' && rest[0] != '^') return "";
  for (const auto& [pasted, plain] : kPastedSigns) {
    if (!rest.starts_with(pasted)) continue;
    rest.remove_prefix(pasted.size());
    return std::string(plain);
  }
  return take_exponent(rest);
}

bool is_plain_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

// Whether the text ends inside the brackets that follow a name.
bool is_in_call(std::string_view text) {
  const std::size_t bracket = text.find_last_of("()");
  if (bracket == std::string_view::npos || text[bracket] == ')') return false;
  const std::string_view name = trim_end(text.substr(0, bracket));
  return !name.empty() && is_plain_letter(name.back());
}

// Whether a sign stands between the brackets of `(sum ...)` or `(count ...)`, and starts `rest`.
bool is_within_summary(std::string_view before, std::string_view rest) {
  const std::string_view open = before.substr(std::min(before.find_last_of("()"), before.size()));
  return (open.starts_with("(sum ") || open.starts_with("(count ")) &&
         rest.find_first_of("(<>=%") == 0 && rest.find(')') != std::string_view::npos;
}

}  // namespace

std::string with_plain_signs(std::string_view text) {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t verbatim = verbatim_length(rest);
    const std::string sign = verbatim > 0 ? "" : take_sign(rest);
    if (sign.empty()) {
      plain += rest.substr(0, std::max<std::size_t>(verbatim, 1));
      rest = text.substr(plain.size());
    } else {
      plain += sign;
      plain.resize(text.size() - rest.size(), ' ');
    }
  }
  return plain;
}

std::optional<std::string_view> advice_for_property(std::string_view word) {
  const auto found = std::ranges::find(kOtherProperties, word, &Spelling::first);
  return found == kOtherProperties.end() ? std::nullopt : std::optional(found->second);
}

std::string advice_for(std::string_view before, std::string_view rest) {
  before = trim_end(before);
  const std::string_view last_word = before.substr(before.find_last_of(" .,(+-*/") + 1);
  std::string unspaced(rest);
  std::erase_if(unspaced, is_blank);
  const std::string_view word = take_word(rest);
  if (word.empty()) return "";
  // The second is `t (1 <= t <= 100)`.
  if (word.starts_with("∈") || (word[0] == '<' && is_in_call(before)))
    return ". Write a range as `n in 1..100`";
  if (before.ends_with("sum of")) return ". Leave out `of`, as in `sum n <= 2e5`";
  std::string_view after = rest;
  const auto property = advice_for_property(take_word(after));
  if (word == "is" && property) return fmt::format(". Instead, {}", *property);
  if (word[0] == '\\' || word[0] == '$' || static_cast<unsigned char>(word[0]) > '~') {
    return ". Use plain signs, as in `n in 1..2*10^5`, `l <= r` and `sum n <= 1e6`";
  }
  if (word[0] == ',' && unspaced.find(")!=(") != std::string::npos)
    return ". For two points that differ, write `|a - c| + |b - d| > 0`";
  if (!before.empty() && is_digit(before.back())) {
    if (word[0] == ',' || is_digit(word[0])) {
      return ". Write a large number with no spaces or commas, as in 200000 or 2e5";
    }
    if (word.starts_with("x1") ||
        (is_plain_letter(word[0]) && !rest.starts_with(" in ") && word.size() == 1)) {
      return ". Write a product with `*`, as in 2*10^5 or 2*n";
    }
  }
  const std::string_view count = before.substr(std::min(before.rfind("(count"), before.size()));
  const bool is_in_count = !count.empty() && count.find(')') == std::string_view::npos;
  const bool has_in = word == "in" || rest.find(" in ") != std::string_view::npos;
  if ((is_in_count || last_word == "count") && has_in) return std::string(kCountAdvice);
  if (is_within_summary(before, unspaced))
    return ". A summary takes no arithmetic" + std::string(kOtherRulesAdvice);
  if (last_word == "rooted") return ". For the root 1, write `rooted, v != 1`";
  if (last_word == "border" || last_word == "diagonal" || word == "at")
    return ". Put a letter in quotes, as in `border \"#\"` and `\"S\" at (1, 1)`";
  if (last_word == "count" && word == "distinct")
    return ". Use brackets, as in `(count distinct a)`";
  if (word == "line") return ". For an empty line, write `blank line`";
  if (word[0] == '{' && before.find_first_not_of(" \t") == std::string_view::npos)
    return ". In `one of`, each tag needs a line of its own";
  if (word[0] == '[' || word[0] == '{') return ". Write an array as `n of a in 1..9`";
  if (last_word == "distinct" && is_in_count)
    return ". `(count distinct a)` takes one name" + std::string(kOtherRulesAdvice);
  if (last_word == "distinct" && (word.starts_with("char") || word == "letter"))
    return ". Write `distinct letters`";
  if (!is_plain_letter(word[0]) && word[0] != '"') return "";
  const std::string_view name(word.begin(), std::ranges::find_if_not(word, is_plain_letter));
  for (const std::string_view summary : {"sum", "min", "max", "last", "count"}) {
    if (last_word == summary)
      return fmt::format(". Use brackets, as in `({} {})`", summary, name.empty() ? "a" : name);
  }
  if (word == "and") return ". Put a comma between two rules";
  const bool is_sentence = !last_word.empty() &&
                           count_tokens(before.substr(before.rfind(',') + 1)) == 1 &&
                           is_plain_letter(last_word[0]);
  return word == "or" || word == "is" || word == "if" || is_sentence
             ? std::string(kOtherRulesAdvice)
             : "";
}

}  // namespace refute::format
