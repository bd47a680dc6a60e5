#include "gen/format/expression.h"

#include <array>
#include <cmath>
#include <utility>

#include "gen/format/syntax.h"

namespace refute::format {
namespace {

Wide raised(Wide base, Wide exponent) {
  if (exponent < 0) return 0;
  // A larger exponent changes no more than the sign.
  const Wide steps = std::min(exponent, 126 + exponent % 2);
  Wide result = 1;
  for (Wide i = 0; i < steps; ++i) result = times(result, base);
  return result;
}

Wide absolute(Wide value) { return value < 0 ? -value : value; }

Wide apply(Operator op, Wide a, Wide b) {
  switch (op) {
    case Operator::add:
      return std::clamp(a + b, -kHuge, kHuge);
    case Operator::subtract:
      return std::clamp(a - b, -kHuge, kHuge);
    case Operator::multiply:
      return times(a, b);
    case Operator::divide:
      return b == 0 ? 0 : a / b;
    case Operator::modulo:
      return b == 0 ? a : a % b;
    case Operator::power:
      return raised(a, b);
    case Operator::gcd:
      while (b != 0) a = std::exchange(b, a % b);
      return absolute(a);
    case Operator::distance:
      return std::min(absolute(a - b), kHuge);
    case Operator::min:
      return std::min(a, b);
    default:
      return std::max(a, b);
  }
}

Interval apply_to_ranges(Operator op, Interval a, Interval b) {
  if (op == Operator::gcd) return {0, std::max({-a.low, a.high, -b.low, b.high})};
  if (op == Operator::distance) {
    const auto [low, high] = apply_to_ranges(Operator::subtract, a, b);
    return {std::max<Wide>({low, -high, 0}), std::max(-low, high)};
  }
  if (op == Operator::modulo && b.low > 0) return {a.low < 0 ? 1 - b.high : 0, b.high - 1};
  if (op == Operator::modulo || (op == Operator::divide && b.contains(0)) ||
      (op == Operator::power && (a.low < 1 || b.low < 0))) {
    return {};
  }
  // What is left is monotonic in each operand.
  const auto [low, high] = std::minmax({apply(op, a.low, b.low), apply(op, a.low, b.high),
                                        apply(op, a.high, b.low), apply(op, a.high, b.high)});
  return {low, high};
}

// A constant has scale 0 here.
std::optional<Linear> apply_to_linear(Operator op, std::optional<Linear> a,
                                      std::optional<Linear> b) {
  if (!a || !b) return std::nullopt;
  if (a->scale != 0 && b->scale != 0 && (a->variable != b->variable || op == Operator::multiply)) {
    return std::nullopt;
  }
  const VariableId variable = a->scale != 0 ? a->variable : b->variable;
  const Wide offset = apply(op, a->offset, b->offset);
  if (op == Operator::add || op == Operator::subtract) {
    return Linear{variable, apply(op, a->scale, b->scale), offset};
  }
  if (op != Operator::multiply) return std::nullopt;
  return Linear{variable, times(a->scale, b->offset) + times(b->scale, a->offset), offset};
}

}  // namespace

Wide times(Wide a, Wide b) {
  if (a != static_cast<std::int32_t>(a) || b != static_cast<std::int32_t>(b)) {
    const double estimate = static_cast<double>(a) * static_cast<double>(b);
    if (std::abs(estimate) >= 0x1p125) return estimate < 0 ? -kHuge : kHuge;
  }
  return a * b;
}

Expression::Expression(Expression left, Operator op, const Expression& right) {
  if (left.constant() && right.constant()) {
    terms_ = {{Operator::constant, apply(op, *left.constant(), *right.constant())}};
    return;
  }
  terms_ = std::move(left.terms_);
  terms_.insert(terms_.end(), right.terms_.begin(), right.terms_.end());
  terms_.push_back({op});
}

Expression Expression::of(VariableId variable) {
  Expression expression;
  expression.terms_ = {{Operator::variable, variable}};
  return expression;
}

std::optional<std::pair<Expression, Expression>> Expression::sides_of(Operator op) const {
  if (terms_.back().op != op) return std::nullopt;
  auto right = terms_.end() - 1;
  for (int missing = 1; missing > 0;) {
    --right;
    missing += right->op == Operator::constant || right->op == Operator::variable ? -1 : 1;
  }
  std::pair<Expression, Expression> sides;
  sides.first.terms_.assign(terms_.begin(), right);
  sides.second.terms_.assign(right, terms_.end() - 1);
  return sides;
}

Expression Expression::with_replaced(VariableId old, VariableId replacement) const {
  Expression result = *this;
  std::ranges::replace(result.terms_, Term{Operator::variable, old},
                       Term{Operator::variable, replacement});
  return result;
}

template <class Result, class Leaf, class Combine>
Result Expression::fold(Leaf leaf, Combine combine) const {
  if (terms_.size() == 1) return leaf(terms_[0]);
  // Clearing a deep stack would take longer than a usual expression does.
  constexpr std::size_t kShallow = 6;
  if (terms_.size() < 2 * kShallow) return fold_on_stack<Result, kShallow>(leaf, combine);
  // A level of brackets leaves at most five operands waiting.
  return fold_on_stack<Result, 5 * (kMaxNesting + 8)>(leaf, combine);
}

template <class Result, std::size_t kDepth, class Leaf, class Combine>
Result Expression::fold_on_stack(Leaf leaf, Combine combine) const {
  std::array<Result, kDepth> stack;
  std::size_t size = 0;
  for (const Term& term : terms_) {
    if (term.op <= Operator::variable) {
      stack.at(size++) = leaf(term);
    } else {
      --size;
      stack[size - 1] = combine(term.op, stack[size - 1], stack[size]);
    }
  }
  return stack[0];
}

Wide Expression::evaluate_all(std::span<const std::int64_t> values) const {
  return fold<Wide>([&](const Term& term) { return term.evaluate(values); }, apply);
}

Interval Expression::range(std::span<const Interval> ranges) const {
  const auto leaf = [&](const Term& term) {
    return term.op == Operator::constant ? Interval{term.value, term.value} : ranges[term.value];
  };
  return fold<Interval>(leaf, apply_to_ranges);
}

std::optional<Linear> Expression::linear() const {
  const auto leaf = [](const Term& term) {
    return term.op == Operator::constant ? Linear{0, 0, term.value}
                                         : Linear{static_cast<VariableId>(term.value)};
  };
  return fold<std::optional<Linear>>(leaf, apply_to_linear);
}

std::optional<Wide> Expression::constant() const {
  if (terms_.size() > 1 || terms_[0].op != Operator::constant) return std::nullopt;
  return terms_[0].value;
}

std::optional<VariableId> Expression::variable() const {
  if (terms_.size() > 1 || terms_[0].op != Operator::variable) return std::nullopt;
  return terms_[0].value;
}

std::vector<VariableId> Expression::variables() const {
  std::vector<VariableId> ids;
  for (const Term& term : terms_) {
    if (term.op == Operator::variable) ids.push_back(term.value);
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

bool Expression::is_known_before(VariableId variable) const {
  return std::ranges::none_of(terms_, [&](const Term& term) {
    return term.op == Operator::variable && term.value >= variable;
  });
}

Relation mirrored(Relation relation) {
  constexpr std::array kMirrored = {Relation::greater, Relation::at_least, Relation::equal,
                                    Relation::unequal, Relation::at_most,  Relation::less};
  return kMirrored.at(static_cast<std::size_t>(relation));
}

Interval solutions(Relation relation, Interval other) {
  switch (relation) {
    case Relation::less:
      return {.high = other.high - 1};
    case Relation::at_most:
      return {.high = other.high};
    case Relation::equal:
      return other;
    case Relation::at_least:
      return {.low = other.low};
    case Relation::greater:
      return {.low = other.low + 1};
    default:
      return {};
  }
}

bool Condition::holds(std::span<const std::int64_t> values) const {
  const Wide a = left.evaluate(values);
  const Wide b = right.evaluate(values);
  return relation == Relation::unequal ? a != b : solutions(relation, {b, b}).contains(a);
}

bool Condition::can_hold(std::span<const Interval> ranges) const {
  const Expression difference(left, Operator::subtract, right);
  Interval range = difference.range(ranges);
  // Ranges alone do not see that n + 1 is above n.
  if (const auto linear = difference.linear(); linear && linear->scale == 0) {
    range = {linear->offset, linear->offset};
  }
  if (relation == Relation::unequal) return range.low != 0 || range.high != 0;
  return !(range & solutions(relation, {0, 0})).empty();
}

std::vector<VariableId> Condition::variables() const {
  return Expression(left, Operator::subtract, right).variables();
}

}  // namespace refute::format
