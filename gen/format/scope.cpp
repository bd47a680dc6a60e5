#include "gen/format/scope.h"

#include <fmt/format.h>

#include "gen/format/decimal.h"
#include "gen/format/pasted_text.h"
#include "gen/text.h"

namespace refute::format {
namespace {

constexpr std::size_t kMaxExponent = 1'000'000;
constexpr std::size_t kMaxVariables = 1000;

Operator operator_of(const Syntax& sign) {
  const std::size_t first = static_cast<std::size_t>(Operator::add);
  return static_cast<Operator>(first + std::string_view("+-*/%^").find(sign.text));
}

}  // namespace

VariableId Scope::declare(Variable variable) {
  if (model_.variables.size() == kMaxVariables) {
    refuse(variable.origin.place,
           fmt::format("a format may have at most {} values and repeats", kMaxVariables));
  }
  variable.block = block();
  const auto lowered = model_.lowered.find(variable.field_name());
  const bool can_lower = variable.type == Type::integer || variable.type == Type::word;
  if (lowered != model_.lowered.end() && can_lower && !variable.bounds.exact) {
    variable.bounds.high = Expression(variable.bounds.high, Operator::min, lowered->second);
  }
  const Wide low = narrow(variable.bounds.low.range(model_.ranges).low);
  const Wide high = narrow(variable.bounds.high.range(model_.ranges).high);
  model_.ranges.push_back({low, std::max(low, high)});
  model_.variables.push_back(std::move(variable));
  return model_.variables.size() - 1;
}

bool Scope::is_within(std::size_t inner, std::size_t outer) const {
  while (inner > outer) inner = outer_blocks_[inner];
  return inner == outer;
}

std::optional<VariableId> Scope::outermost_ended(std::optional<VariableId> loop) const {
  std::optional<VariableId> ended;
  for (; loop && !is_visible(*loop); loop = model_.variables[*loop].loop) ended = loop;
  return ended;
}

std::optional<VariableId> Scope::look_up(std::string_view name, Lookup lookup) const {
  for (VariableId id = model_.variables.size(); id-- > 0;) {
    const Variable& variable = model_.variables[id];
    if (variable.name != name || variable.derived) continue;
    if (lookup == Lookup::any || is_visible(id)) return id;
  }
  return std::nullopt;
}

std::optional<std::string_view> Scope::without_subscript(std::string_view name) const {
  const std::string_view front = name.substr(0, name.find('_'));
  const bool is_element = name.size() == front.size() + 2 && !is_digit(name.back());
  const std::optional<VariableId> id = look_up(front, Lookup::any);
  const bool is_list = id && !is_visible(*id);
  return is_element && is_list ? std::optional(front) : std::nullopt;
}

VariableId Scope::find(const Syntax& name, Lookup lookup) const {
  if (const std::optional<VariableId> id = look_up(name.text, lookup)) return *id;
  if (look_up(name.text, Lookup::any)) {
    refuse(name.place,
           fmt::format("{0} has no single value here: it belongs to an array or a block "
                       "that has ended. Try `(last {1})`, `(max {1})` or `(sum {1})`",
                       cite(name.text), name.text));
  }
  std::string advice = "expected a value that was read earlier";
  if (name.text == "i") advice += ". The number of an element or a round is `position`";
  if (const auto array = without_subscript(name.text)) {
    advice = fmt::format(
        "for a rule on each element, write plain `{}`, and put the rule on the line that reads it",
        *array);
  }
  refuse(name.place, fmt::format("unknown name {}: {}", cite(name.text), advice));
}

Expression Scope::call(const Syntax& syntax, Lookup lookup) const {
  const std::string_view name = syntax[0].text;
  const bool is_extreme = name == "min" || name == "max";
  if (syntax.size() == 2 && (is_extreme || name == "sum" || name == "last" || name == "count")) {
    refuse(syntax.place, fmt::format("write this as `({} {})`", name, syntax[1].text));
  }
  if (syntax.size() == 2 && look_up(name, Lookup::any)) {
    refuse(syntax.place,
           fmt::format("write a product with `*`, as in `{}*({})`", name, syntax[1].text));
  }
  if (name == "abs") refuse(syntax.place, "write an absolute value as |a - b|");
  if (name == "floor" || name == "ceil")
    refuse(syntax.place, "`a/b` rounds towards zero. To round up, write `(a+b-1)/b`");
  if (syntax.size() == 2 || (!is_extreme && name != "gcd")) {
    refuse(syntax.place, fmt::format("expected `min`, `max` or `gcd` of two numbers, found {}{}",
                                     cite(syntax.text), kOtherRulesAdvice));
  }
  const Operator op = name == "gcd" ? Operator::gcd : name == "min" ? Operator::min : Operator::max;
  Expression result = expression(syntax[1], lookup);
  for (std::size_t i = 2; i < syntax.size(); ++i) {
    result = {std::move(result), op, expression(syntax[i], lookup)};
  }
  return result;
}

Expression Scope::expression(const Syntax& syntax, Lookup lookup) const {
  if (is_letter(syntax)) {
    refuse(syntax.place,
           fmt::format("{0} is a letter, so compare it with a letter in quotes or of a word, as in "
                       "`{1} != \"0\"` and `{1} = c[1]`",
                       cite(syntax.text), syntax.text));
  }
  if (is_bound(syntax)) return Expression::of(bound_.at(&syntax));
  switch (syntax.part) {
    case Part::number: {
      const std::optional<Wide> value = parse_scaled(spell_out(syntax));
      if (!value) {
        refuse(syntax.place, fmt::format("expected an integer, found {}. Write 2.5*10^5 as 2.5e5",
                                         cite(syntax.text)));
      }
      return *value;
    }
    case Part::summary:
      refuse(syntax.place, cite(syntax.text) + " cannot stand here");
    case Part::subscript:
      refuse(syntax.place,
             cite(syntax.text) + " can stand only in a comparison, or in the bounds of a value");
    case Part::value_count:
      refuse(syntax.place,
             fmt::format("{0} can stand only in a comparison of its own, such as `{1} >= 1`",
                         cite(syntax.text), syntax.text));
    case Part::name: {
      const VariableId id = find(syntax, lookup);
      const Variable& variable = model_.variables[id];
      if (variable.type == Type::word) {
        refuse(syntax.place, fmt::format("expected an integer, but {0} is a word; its length is "
                                         "|{0}|",
                                         syntax.text));
      }
      if (!variable.is_integer()) {
        refuse(syntax.place,
               fmt::format("expected an integer of up to 64 bits, found {}. Reals, big integers "
                           "and sets of words cannot be used in arithmetic{}",
                           cite(syntax.text),
                           variable.type == Type::big_integer
                               ? ". A rule such as `l <= r` can compare two big integers"
                               : ""));
      }
      return Expression::of(id);
    }
    case Part::length: {
      const std::optional<VariableId> id = look_up(syntax[0].text, lookup);
      if (id && model_.variables[*id].type == Type::word) return Expression::of(*id);
      return {expression(syntax[0], lookup), Operator::distance, 0};
    }
    case Part::negation:
      return {0, Operator::subtract, expression(syntax[0], lookup)};
    case Part::call:
      return call(syntax, lookup);
    default: {
      Expression result = expression(syntax[0], lookup);
      for (std::size_t i = 1; i < syntax.size(); i += 2) {
        result = {std::move(result), operator_of(syntax[i]), expression(syntax[i + 1], lookup)};
      }
      return result;
    }
  }
}

Amount Scope::amount(const Syntax& syntax) const {
  return {expression(syntax[0]), expression(syntax.children.back()), syntax.size() == 1};
}

bool Scope::is_letter(const Syntax& syntax) const {
  return is_bound(syntax) && model_.variables[bound_.at(&syntax)].letter_of;
}

Expression Scope::letter(const Syntax& syntax, const Syntax& other_side) const {
  if (is_letter(syntax)) return Expression::of(bound_.at(&syntax));
  if (syntax.part != Part::quoted || !is_letter(other_side)) {
    refuse(syntax.place,
           fmt::format(
               "text in quotes can only be compared with one letter of a word, such as `s[1]`{}",
               kOtherRulesAdvice));
  }
  const Variable& word = model_.variables[*model_.variables[bound_.at(&other_side)].letter_of];
  const std::string_view text = unquoted(syntax);
  const bool is_fixed = word.grid && std::ranges::count(word.grid->fixed_contents, text[0]) > 0;
  if (text.size() != 1 || (!word.letters[static_cast<unsigned char>(text[0])] && !is_fixed))
    refuse(syntax.place, "expected one letter that can be in " + word.name);
  return text[0];
}

Condition Scope::condition(const Syntax& left, const Syntax& sign, const Syntax& right) const {
  if (left.part == Part::quoted || right.part == Part::quoted ||
      (is_letter(left) && is_letter(right)))
    return {letter(left, right), relation_of(sign), letter(right, left)};
  // Reals take no part in arithmetic, but two of one scale compare as their numbers do.
  if (left.part == Part::name && right.part == Part::name && !is_bound(left) && !is_bound(right)) {
    const VariableId a = find(left, Lookup::visible);
    const VariableId b = find(right, Lookup::visible);
    const std::size_t decimals = model_.variables[a].decimals;
    if (decimals > 0 && decimals == model_.variables[b].decimals) {
      return {Expression::of(a), relation_of(sign), Expression::of(b)};
    }
  }
  return {expression(left), relation_of(sign), expression(right)};
}

Relation relation_of(const Syntax& sign) {
  if (sign.text == "<") return Relation::less;
  if (sign.text == "<=") return Relation::at_most;
  if (sign.text == "!=") return Relation::unequal;
  if (sign.text == ">=") return Relation::at_least;
  return sign.text == ">" ? Relation::greater : Relation::equal;
}

Origin origin_of(const Syntax& syntax) { return {syntax.place, std::string(syntax.text)}; }

std::string_view unquoted(const Syntax& fixed) {
  if (fixed.part != Part::quoted) return fixed.text;
  const std::string_view text = fixed.text.substr(1, fixed.text.size() - 2);
  if (count_tokens(text) == 0) refuse(fixed.place, "expected some text between the quotes");
  return text;
}

std::string spell_out(const Syntax& number) {
  std::string digits(number.text.substr(0, number.text.find_first_of("eE")));
  const std::size_t mantissa = digits.size();
  std::erase(digits, ',');
  if (mantissa < number.text.size()) {
    const auto exponent = parse_number<std::size_t>(number.text.substr(mantissa + 1));
    if (!exponent || *exponent > kMaxExponent) {
      refuse(number.place, fmt::format("expected an exponent of at most {}", kMaxExponent));
    }
    const std::size_t decimals = count_decimals(digits);
    std::erase(digits, '.');
    if (*exponent >= decimals) {
      digits.append(*exponent - decimals, '0');
    } else {
      digits.insert(digits.size() - (decimals - *exponent), 1, '.');
    }
  }
  const std::size_t last_whole_digit = std::min(digits.find('.'), digits.size()) - 1;
  return digits.substr(std::min(digits.find_first_not_of('0'), last_whole_digit));
}

}  // namespace refute::format
