#include "gen/format/scope.h"

#include <fmt/core.h>

#include "gen/format/decimal.h"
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

VariableId Scope::find(const Syntax& name, Lookup lookup) const {
  bool is_hidden = false;
  for (VariableId id = model_.variables.size(); id-- > 0;) {
    if (model_.variables[id].name != name.text) continue;
    if (lookup == Lookup::any || is_within(block(), model_.variables[id].block)) return id;
    is_hidden = true;
  }
  refuse(name.place, is_hidden ? fmt::format("{} has no single value here: it belongs to an array "
                                             "or a block that has ended",
                                             cite(name.text))
                               : fmt::format("unknown name {}: expected a value that was read "
                                             "earlier",
                                             cite(name.text)));
}

Expression Scope::expression(const Syntax& syntax, Lookup lookup) const {
  switch (syntax.part) {
    case Part::number: {
      const std::optional<Wide> value = parse_scaled(spell_out(syntax));
      if (!value) refuse(syntax.place, "expected an integer, found " + cite(syntax.text));
      return *value;
    }
    case Part::name: {
      const VariableId id = find(syntax, lookup);
      const Variable& variable = model_.variables[id];
      if (variable.type == Type::word) {
        refuse(syntax.place, fmt::format("expected an integer, but {0} is a word; its length is "
                                         "|{0}|",
                                         syntax.text));
      }
      if (!variable.is_numeric || variable.type == Type::real) {
        refuse(syntax.place, "expected an integer of up to 64 bits, found " + cite(syntax.text));
      }
      return Expression::of(id);
    }
    case Part::length: {
      const VariableId id = find(syntax[0], lookup);
      if (model_.variables[id].type != Type::word) {
        refuse(syntax[0].place, "expected the name of a word, found " + cite(syntax[0].text));
      }
      return Expression::of(id);
    }
    case Part::negation:
      return {0, Operator::subtract, expression(syntax[0], lookup)};
    case Part::call:
      if (syntax[0].text != "min" && syntax[0].text != "max") {
        refuse(syntax.place, "expected `min` or `max`, found " + cite(syntax[0].text));
      }
      return {expression(syntax[1], lookup),
              syntax[0].text == "min" ? Operator::min : Operator::max,
              expression(syntax[2], lookup)};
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

Condition Scope::condition(const Syntax& left, const Syntax& sign, const Syntax& right) const {
  // Reals take no part in arithmetic, but two of one scale compare as their numbers do.
  if (left.part == Part::name && right.part == Part::name) {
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
