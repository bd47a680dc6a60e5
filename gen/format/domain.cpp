// What follows `in`: the values that a variable may take.
#include <fmt/format.h>

#include "gen/format/decimal.h"
#include "gen/format/scope.h"
#include "gen/text.h"

namespace refute::format {
namespace {

// Keeps long multiplication quick. Powers of ten need none.
constexpr std::size_t kMaxDigitProducts = 4'000'000;

std::string bounded_product(const std::string& a, const std::string& b, Place place) {
  if (a.size() * b.size() > kMaxDigitProducts) {
    refuse(place, "this bound is too large to work out; write it as a power of ten");
  }
  return multiply_integers(a, b);
}

std::string raise(std::string base, const std::string& exponent, Place place) {
  if (base == "10" && is_integer(exponent) && !exponent.starts_with('-')) {
    return spell_out({Part::number, place, "1e" + exponent});
  }
  const auto parsed = parse_number<std::uint64_t>(exponent);
  if (!parsed) refuse(place, "expected a small exponent that is not negative");
  std::string result = "1";
  for (std::uint64_t left = *parsed; left > 0; left /= 2) {
    if (left % 2 == 1) result = bounded_product(result, base, place);
    if (left > 1) base = bounded_product(base, base, place);
  }
  return result;
}

// The exact value of a bound that has no name in it.
std::string constant_text(const Syntax& bound) {
  const auto refuse_bound = [&](Place place) {
    refuse(place,
           "expected numbers with +, -, * and ^ only, in the bounds of a big integer or a real. "
           "To compare two of those, add a rule such as `l <= r`");
  };
  if (bound.part == Part::number) return spell_out(bound);
  if (bound.part == Part::negation) return negate_integer(constant_text(bound[0]));
  if (bound.part != Part::expression) refuse_bound(bound.place);
  std::string value = constant_text(bound[0]);
  for (std::size_t i = 1; i < bound.size(); i += 2) {
    const std::string operand = constant_text(bound[i + 1]);
    const char sign = bound[i].text[0];
    if (!is_integer(value) || !is_integer(operand) || sign == '/' || sign == '%') {
      refuse_bound(bound[i].place);
    }
    value = sign == '^'   ? raise(value, operand, bound[i].place)
            : sign == '*' ? bounded_product(value, operand, bound[i].place)
                          : add_integers(value, sign == '+' ? operand : negate_integer(operand));
  }
  return value;
}

std::size_t decimals_of(const Syntax& bound) {
  if (bound.part == Part::negation) return decimals_of(bound[0]);
  return bound.part == Part::number ? count_decimals(spell_out(bound)) : 0;
}

void describe_real(const Syntax& range, Variable& variable) {
  variable.type = Type::real;
  const auto scaled = [&](const Syntax& bound) {
    const std::optional<Wide> value = variable.decimals > kMaxDecimals
                                          ? std::nullopt
                                          : parse_scaled(constant_text(bound), variable.decimals);
    if (!value || narrow(*value) != *value) {
      refuse(bound.place, "expected a real of at most 18 digits, its decimals included");
    }
    return *value;
  };
  variable.bounds = {scaled(range[0]), scaled(range[1]), false};
}

void describe_padded(const Syntax& range, const Scope& scope, Variable& variable) {
  variable.bounds = {scope.expression(range[0]), scope.expression(range[1]), false};
  variable.digits = parse_number<std::size_t>(range[2].text).value_or(0);
  if (variable.digits == 0 || variable.digits > kMaxDecimals) {
    refuse(range[2].place, "expected from 1 to 18 digits");
  }
  const Wide limit = *Expression(10, Operator::power, variable.digits).constant();
  if (scope.range_of(variable.bounds.low).low < 0 ||
      scope.range_of(variable.bounds.high).high >= limit) {
    refuse(range.place, "expected numbers that are not negative and fit into these digits");
  }
}

void describe_range(const Syntax& range, const Scope& scope, Variable& variable) {
  variable.decimals = std::max(decimals_of(range[0]), decimals_of(range[1]));
  if (range.size() == 4) return describe_padded(range, scope, variable);
  if (range.size() == 3) {
    const auto wanted = parse_number<std::size_t>(range[2].text);
    if (!wanted || *wanted < variable.decimals || *wanted > kMaxDecimals) {
      refuse(range[2].place,
             "expected at least as many decimals as the bounds have, and at most 18");
    }
    variable.decimals = *wanted;
  }
  if (variable.decimals > 0) return describe_real(range, variable);

  variable.bounds = {scope.expression(range[0]), scope.expression(range[1]), false};
  const auto is_big = [](const Expression& bound) {
    return bound.constant() && narrow(*bound.constant()) != *bound.constant();
  };
  if (!is_big(variable.bounds.low) && !is_big(variable.bounds.high)) return;
  variable.type = Type::big_integer;
  variable.is_numeric = false;
  variable.bounds = {};
  variable.members = {constant_text(range[0]), constant_text(range[1])};
  if (std::is_gt(compare_integers(variable.members[0], variable.members[1]))) {
    refuse(range.place, cite(range.text) + " cannot be met: the lower bound is above the upper");
  }
}

std::string letters_of(const Syntax& alphabet) {
  std::string letters;
  std::string_view rest = alphabet.text.substr(1, alphabet.text.size() - 2);
  const auto take = [&] {
    if (rest.size() > 1 && rest[0] == '\\') rest.remove_prefix(1);
    const char letter = rest[0];
    if (rest.starts_with("–") || rest.starts_with("−"))
      refuse(alphabet.place, "this dash is not the ASCII `-`. Type it again, as in [a-z]");
    if (letter < ' ' || letter > '~') refuse(alphabet.place, "expected printable ASCII letters");
    rest.remove_prefix(1);
    return letter;
  };
  while (!rest.empty()) {
    const char first = take();
    char last = first;
    if (rest.size() > 1 && rest[0] == '-') {
      rest.remove_prefix(1);
      last = take();
    }
    if (last < first) {
      refuse(alphabet.place,
             fmt::format("`{}-{}` runs backwards; a minus sign is `\\-`", first, last));
    }
    for (char letter = first; letter <= last; ++letter) {
      if (letters.find(letter) == std::string::npos) letters += letter;
    }
  }
  if (count_tokens(letters) == 0) refuse(alphabet.place, "expected some letters in the brackets");
  return letters;
}

void describe_set(const Syntax& set, Variable& variable) {
  variable.type = Type::set;
  std::vector<std::int64_t> numbers;
  for (const Syntax& member : set.children) {
    const std::string_view text = unquoted(member);
    if (std::ranges::any_of(text, is_blank)) refuse(member.place, "expected one word");
    variable.members.emplace_back(text);
    const auto number = parse_number<std::int64_t>(text);
    if (number && is_integer(text)) numbers.push_back(*number);
  }
  variable.is_numeric = numbers.size() == set.size();
  if (!variable.is_numeric) return;
  const auto [least, most] = std::ranges::minmax_element(numbers);
  variable.bounds = {*least, *most, false};
}

}  // namespace

Variable describe_value(const Syntax& value, const Scope& scope) {
  Variable variable{.name = std::string(value[0].text), .origin = origin_of(value)};
  const Syntax& domain = value[1];
  if (domain.part == Part::range) {
    describe_range(domain, scope, variable);
  } else if (domain.part == Part::set) {
    describe_set(domain, variable);
  } else if (domain.part == Part::word) {
    variable.type = Type::word;
    variable.is_numeric = false;
    variable.alphabet = letters_of(domain[0]);
    for (const char letter : variable.alphabet) variable.letters.set(letter);
    variable.bounds = domain.size() == 2 ? scope.amount(domain[1]) : Amount{1, 1};
  } else {
    const Expression count = scope.expression(domain[0]);
    const bool from_zero = domain.size() == 2 && domain[1].text == "0";
    // A summary counts nothing, so its values must not be treated as sizes.
    if (domain[0].part == Part::name || domain[0].part == Part::length)
      variable.index_of = count.variable();
    variable.bounds =
        from_zero ? Amount{0, {count, Operator::subtract, 1}, false} : Amount{1, count, false};
  }
  return variable;
}

}  // namespace refute::format
