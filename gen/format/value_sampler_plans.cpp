// How the ValueSampler draws all the values of a list before the list starts. Such a plan gives the
// list a pattern, and meets the rules that one value at a time cannot.
#include <bit>
#include <numeric>
#include <set>

#include "gen/format/fit_sum.h"
#include "gen/format/value_sampler.h"

namespace refute::format {
namespace {

// A shorter list that fails is soon drawn again, and it should keep its whole range.
constexpr std::int64_t kLongList = 20;

// Whether one value may be refused for more than its range. Such a list cannot meet a sum by ending
// in a run of its lowest or its highest value.
bool has_rules_on_values(const Variable& variable) {
  return variable.distinct || variable.order || !variable.hints.empty();
}

}  // namespace

// False if the list is sure to fail.
bool ValueSampler::plan(const Step& loop, std::int64_t rounds) {
  const VariableId position = loop.loop.position;
  for (const Step& step : loop.bodies[0]) {
    if (step.action != Action::value || (loop.loop.graph && step.id <= position + 2)) continue;
    const Variable& variable = model_.variables[step.id];
    plans_[step.id].clear();
    has_planned_sum_[step.id] = false;
    if (bias_.has_largest_single_values && loop.loop.kind == AxisKind::tests) continue;
    if ((variable.type != Type::integer && variable.type != Type::real) || variable.is_size ||
        !variable.bounds.low.is_known_before(position) ||
        !variable.bounds.high.is_known_before(position)) {
      continue;
    }
    if (has_too_few_earlier_values(step.id, rounds)) return false;
    if (variable.is_parent && !variable.order) {
      plan_parents(step.id, rounds);
    } else if (!keeps_to_planned_earlier_values(step.id) ||
               !plan_earlier_values(step.id, position, rounds)) {
      plan_from_range(step.id, rounds);
    }
  }
  return true;
}

void ValueSampler::plan_from_range(VariableId id, std::int64_t rounds) {
  const Variable& variable = model_.variables[id];
  Interval allowed = state_.evaluate(variable.bounds) & model_.ranges[id] & kInt64;
  if (variable.order) {
    const bool rises = variable.rises();
    allowed = allowed & Interval{allowed_at(id, rises ? 1 : rounds).low,
                                 allowed_at(id, rises ? rounds : 1).high};
    allowed = leave_room_for_gaps(id, allowed, rounds);
  }
  const Interval range =
      share_of_sums(id, wished_range(id, allowed, variable.distinct ? rounds : 1), rounds);
  if (range.empty() || (variable.distinct && range.high - range.low + 1 < rounds)) return;
  if (variable.may_repeat && !variable.order) return plan_with_exception(id, range, rounds);
  ValueStyle style = style_of(id);
  if (variable.order)
    style.pattern = variable.rises() ? ValuePattern::ascending : ValuePattern::descending;
  ValueList& values = plans_[id];
  values = draw_list(id, style, range, rounds);
  if (!bias_.pool.empty() && !variable.distinct) {
    for (std::int64_t& value : values) value = wished_value(id, range).value_or(value);
    arrange(random_, style, false, values);
  }
  plan_sum(id, allowed);
  // Only a sum or a count can have put the values out of order.
  if (variable.order && (has_planned_sum_[id] || !variable.totals.empty())) {
    meet_counts(id, values, [&] { return random_.between(narrow(range.low), narrow(range.high)); });
    arrange(random_, style, variable.distinct, values);
  }
  meet_rules_at_places(variable.rules_at_places, values, !variable.order,
                       [&](std::int64_t place, std::int64_t value) {
                         const Interval there = allowed_at(id, place) & kInt64;
                         if (there.empty()) return value;
                         return narrow(std::clamp<Wide>(value, there.low, there.high));
                       });
}

// Distinct values that nearly fill their range must have their gap where `a != c` needs it.
ValueList ValueSampler::draw_list(VariableId id, const ValueStyle& style, Interval range,
                                  std::int64_t count) {
  const Variable& variable = model_.variables[id];
  std::set<Wide> skipped;
  for (const Condition& hint : variable.hints) {
    if (!variable.distinct || hint.relation != Relation::unequal || hint.left.variable() != id ||
        !hint.right.is_known_before(*variable.loop))
      continue;
    const Wide value = state_.evaluate(hint.right);
    if (range.contains(value) &&
        range.high - range.low - std::ssize(skipped) >= std::max<Wide>(count, 1))
      skipped.insert(value);
  }
  ValueList values =
      draw_values(random_, style, narrow(range.low), narrow(range.high - std::ssize(skipped)),
                  count, variable.distinct);
  for (const Wide gap : skipped) {
    for (std::int64_t& value : values) value += value >= gap ? 1 : 0;
  }
  return values;
}

void ValueSampler::plan_with_exception(VariableId id, Interval range, std::int64_t rounds) {
  const std::int64_t exception = *model_.variables[id].may_repeat;
  const std::int64_t count = narrow(std::min<Wide>(rounds, range.high - range.low + 1));
  ValueList& values = plans_[id];
  values = draw_values(random_, style_of(id), narrow(range.low), narrow(range.high), count, true);
  values.resize(rounds, exception);
  if (count < rounds) random_.shuffle(values);
  const double share = random_.chance(0.2) ? 0 : random_.fraction();
  for (std::int64_t& value : values) value = random_.chance(share) ? exception : value;
}

// Each planned value gives way to the next prime or multiple. So a strict order whose plan came
// close to the end of the range would pass that end.
Interval ValueSampler::leave_room_for_gaps(VariableId id, Interval range, std::int64_t rounds) {
  const Variable& variable = model_.variables[id];
  if (!variable.distinct || rounds <= kLongList || range.empty()) return range;
  Wide gap = 1;
  // This is a little more than the natural logarithm, which is the mean gap between primes.
  if (variable.prime) gap = std::bit_width(static_cast<std::uint64_t>(narrow(range.high)));
  if (variable.remainder && variable.remainder->divisor.is_known_before(*variable.loop))
    gap = times(gap, std::max<Wide>(state_.evaluate(variable.remainder->divisor), 1));
  const Wide spare = std::max<Wide>(range.high - range.low + 1 - rounds, 0);
  const Wide room = std::min(times(gap - 1, rounds), spare);
  return variable.rises() ? Interval{range.low, range.high - room}
                          : Interval{range.low + room, range.high};
}

// The sum nearest to the planned one that the rules on this one list allow. It is nothing if the
// values can as well meet those rules one by one.
std::optional<Wide> ValueSampler::sum_to_plan(VariableId id, Interval range) {
  const Variable& variable = model_.variables[id];
  const ValueList& values = plans_[id];
  Interval goal;
  std::optional<Remainder> remainder;
  for (const std::size_t index : variable.totals) {
    const Total& total = model_.totals[index];
    if (total.term && total.term->variable() == id && total.depth == loops_.size())
      goal = goal & state_.allowed(index);
  }
  for (const std::size_t index : variable.feeds) {
    const Derived& summary = model_.derived[index];
    if (summary.how != Derivation::sum || !summary.is_finished() || summary.loop != variable.loop ||
        summary.sources.size() != 1)
      continue;
    goal = goal & goal_of(summary);
    const std::optional<Remainder>& own = model_.variables[summary.variable].remainder;
    if (own && own->divisor.is_known_before(summary.loop) &&
        own->remainder.is_known_before(summary.loop))
      remainder = own;
  }
  const bool is_limited = goal.low > -kHuge || goal.high < kHuge;
  goal = goal & possible_sums(range, std::ssize(values), variable.distinct);
  if (goal.empty() || (!remainder && (!is_limited || !has_rules_on_values(variable))))
    return std::nullopt;
  const Wide sum =
      std::clamp(std::accumulate(values.begin(), values.end(), Wide{0}), goal.low, goal.high);
  return remainder ? with_remainder(*remainder, sum, goal, false) : sum;
}

void ValueSampler::plan_sum(VariableId id, Interval range) {
  const Variable& variable = model_.variables[id];
  // The rules of a grid or a shape decide some of its values.
  if (variable.grid || variable.is_coordinate) return;
  const std::optional<Wide> sum = sum_to_plan(id, range);
  if (!sum) return;
  has_planned_sum_[id] = true;
  fit_sum(plans_[id], range, variable.distinct, *sum);
}

// If a planned value was refused, the next one makes up for the difference.
void ValueSampler::keep_planned_sum(VariableId id) {
  if (!has_planned_sum_[id]) return;
  ValueList& values = plans_[id];
  const std::int64_t round = state_.values[*model_.variables[id].loop];
  if (round == std::ssize(values)) return;
  values[round] = narrow(Wide{values[round]} + values[round - 1] - state_.values[id]);
  values[round - 1] = state_.values[id];
}

}  // namespace refute::format
