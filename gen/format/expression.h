// Integer arithmetic over the values of an input.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace refute::format {

// Holds the product of two 64-bit values. Results stop at +-kHuge instead of overflowing.
using Wide = __int128_t;
constexpr Wide kHuge = Wide{1} << 125;

Wide times(Wide a, Wide b);

constexpr std::int64_t narrow(Wide value) {
  using Limits = std::numeric_limits<std::int64_t>;
  return static_cast<std::int64_t>(std::clamp<Wide>(value, Limits::min(), Limits::max()));
}

struct Interval {
  Wide low = -kHuge;
  Wide high = kHuge;

  bool empty() const { return low > high; }
  bool contains(Wide value) const { return low <= value && value <= high; }
  Interval operator&(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};

constexpr Interval kInt64{narrow(-kHuge), narrow(kHuge)};

using VariableId = std::size_t;  // later variables have higher ones

enum class Operator {
  constant,
  variable,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  power,
  min,
  max,
  gcd,
  distance  // |a - b|
};

// scale * variable + offset
struct Linear {
  VariableId variable = 0;
  Wide scale = 1;
  Wide offset = 0;
};

class Expression {
 public:
  Expression(Wide constant = 0) : terms_{{Operator::constant, constant}} {}
  Expression(Expression left, Operator op, const Expression& right);
  static Expression of(VariableId variable);

  bool operator==(const Expression&) const = default;
  Expression with_replaced(VariableId old, VariableId replacement) const;

  Wide evaluate(std::span<const std::int64_t> values) const {
    return terms_.size() == 1 ? terms_[0].evaluate(values) : evaluate_all(values);
  }
  // Holds every result that values within `ranges` give, and perhaps more.
  Interval range(std::span<const Interval> ranges) const;

  std::optional<Wide> constant() const;
  std::optional<VariableId> variable() const;  // if it is nothing more than that
  std::optional<Linear> linear() const;
  // The two sides of its outermost operation, if that is `op`.
  std::optional<std::pair<Expression, Expression>> sides_of(Operator op) const;
  std::vector<VariableId> variables() const;  // ascending
  bool is_known_before(VariableId variable) const;

 private:
  struct Term {
    Operator op;
    Wide value = 0;

    bool operator==(const Term&) const = default;
    Wide evaluate(std::span<const std::int64_t> values) const {
      return op == Operator::constant ? value : values[static_cast<VariableId>(value)];
    }
  };

  Wide evaluate_all(std::span<const std::int64_t> values) const;

  template <class Result, class Leaf, class Combine>
  Result fold(Leaf leaf, Combine combine) const;
  template <class Result, std::size_t kDepth, class Leaf, class Combine>
  Result fold_on_stack(Leaf leaf, Combine combine) const;

  std::vector<Term> terms_;  // in postfix order
};

enum class Relation { less, at_most, equal, unequal, at_least, greater };

// `order` says how each value compares with the one before.
constexpr bool is_rising_order(Relation order) { return order >= Relation::at_least; }
// The same relation, with its sides exchanged.
Relation mirrored(Relation relation);
// The values that stand in `relation` to one of `other`; for `unequal`, all.
Interval solutions(Relation relation, Interval other);

struct Condition {
  Expression left;
  Relation relation = Relation::at_most;
  Expression right;

  bool holds(std::span<const std::int64_t> values) const;
  bool can_hold(std::span<const Interval> ranges) const;
  std::vector<VariableId> variables() const;
  bool is_known_before(VariableId id) const {
    return left.is_known_before(id) && right.is_known_before(id);
  }
  // Whether it compares the variable itself with what is known before it.
  bool is_solved_for(VariableId id) const {
    return left.variable() == id && right.is_known_before(id);
  }
};

}  // namespace refute::format
