// How the ValueSampler meets the rules that a range cannot express: summaries, primes and keys.
// For a format with none of them, it draws no random number here.
#include "gen/format/value_sampler.h"
#include "gen/text.h"

namespace refute::format {
namespace {

bool is_only_a_place(const Model& model, VariableId id) {
  const Variable& variable = model.variables[id];
  const auto is_count = [&](std::size_t index) { return model.derived[index].is_count(); };
  return variable.keys.empty() && !variable.distinct &&
         std::ranges::none_of(variable.lookups, is_count);
}

}  // namespace

Wide ValueSampler::values_ahead(const Derived& summary) const {
  const auto loop = std::ranges::find(loops_, summary.loop, &ActiveLoop::position);
  return values_ahead(static_cast<std::size_t>(loop - loops_.begin()));
}

// Whether the hint can be decided while the summary's loop still runs.
bool ValueSampler::prepare_hint(const Condition& hint, const Derived& summary) {
  return std::ranges::all_of(hint.variables(), [&](VariableId id) {
    const std::optional<std::size_t> other = model_.variables[id].derived;
    if (id < summary.loop || id == summary.variable) return true;
    return other && model_.derived[*other].is_finished() &&
           model_.derived[*other].loop < summary.loop && state_.derive(*other);
  });
}

// What the rules after its loop allow a summary to be.
Interval ValueSampler::goal_of(const Derived& summary) {
  Interval goal;
  for (const Condition& hint : model_.variables[summary.variable].hints) {
    if (!hint.is_solved_for(summary.variable) || !prepare_hint(hint, summary)) continue;
    const Wide other = state_.evaluate(hint.right);
    goal = goal & solutions(hint.relation, {other, other});
  }
  return goal;
}

// A rule may limit how often a value comes. Each search goes on from the last, to keep the time
// linear.
std::optional<std::int64_t> ValueSampler::draw_used_value(VariableId id, const ValueCounts& used) {
  const std::vector<std::string>& values = used.in_order();
  // A word on another line of a `one of` may have the same name.
  std::optional<std::int64_t> value = parse_number<std::int64_t>(random_.pick(values));
  if (model_.variables[id].lookups.empty()) return value;
  std::size_t& next = next_used_[id];
  for (std::size_t passed = 0; passed < values.size() && scan_allowance_ > 0; ++passed) {
    if (value && meets_rules(id, *value)) break;
    value = parse_number<std::int64_t>(values[next++ % values.size()]);
    --scan_allowance_;
  }
  return value;
}

// The missing new values come at random places, and none comes after the goal is met.
Interval ValueSampler::aim_at_distinct_count(VariableId id, std::size_t index, Interval range) {
  const Derived& summary = model_.derived[index];
  const Interval goal = goal_of(summary);
  const ValueCounts& used = state_.counts_of(index);
  const auto only = [&](Wide value) {
    return range.contains(value) ? Interval{value, value} : range;
  };
  if (used.different() > 0 && used.different() >= goal.high) {
    const std::optional<std::int64_t> earlier = draw_used_value(id, used);
    return earlier ? only(*earlier) : range;
  }
  if (used.different() > range.high - range.low) return range;
  if (random_.below(narrow(values_ahead(summary) + 1)) >= goal.low - used.different()) return range;
  const auto is_new = [&](Wide value) { return used.count(std::to_string(narrow(value))) == 0; };
  for (int tries = 0; tries < kTries; ++tries) {
    const Wide value = random_.between(narrow(range.low), narrow(range.high));
    if (is_new(value)) return only(value);
  }
  // Few values are left. Each search goes on from the last, to keep the time linear.
  Wide& value = last_unused_[id];
  for (std::int64_t passed = 0; passed <= used.different(); ++passed) {
    value = range.contains(value + 1) ? value + 1 : range.low;
    if (is_new(value)) return only(value);
  }
  return range;
}

// What the next term of a `(sum a)` may be, if each later one will be within `terms`.
Interval ValueSampler::room_in_summary(std::size_t index, Interval goal, Interval terms) const {
  const Wide ahead = values_ahead(model_.derived[index]);
  const Wide so_far = state_.tallies[index].value_or(0);
  return {goal.low - so_far - times(ahead, terms.high),
          goal.high - so_far - times(ahead, terms.low)};
}

// A member of a set is not drawn from a range, so it is checked against the sums afterwards.
bool ValueSampler::is_allowed_member(VariableId id, Wide number) {
  const auto has_room = [&](std::size_t index) {
    const Derived& summary = model_.derived[index];
    return summary.how != Derivation::sum || !summary.is_finished() || summary.sources.size() > 1 ||
           room_in_summary(index, goal_of(summary), model_.ranges[id]).contains(number);
  };
  return apply_bounds(id, model_.ranges[id]).contains(number) &&
         std::ranges::all_of(model_.variables[id].feeds, has_room) && meets_rules(id, number);
}

Interval ValueSampler::aim_at_summaries(VariableId id, Interval range) {
  const Variable& variable = model_.variables[id];
  for (const std::size_t index : variable.feeds) {
    const Derived& summary = model_.derived[index];
    if (!summary.is_finished()) continue;
    if (summary.how == Derivation::distinct_count) {
      if (variable.is_numeric && !range.empty()) range = aim_at_distinct_count(id, index, range);
      continue;
    }
    const Interval goal = goal_of(summary);
    const Wide ahead = values_ahead(summary);
    const std::optional<Wide> so_far = state_.tallies[index];
    // One value, at a random place, must reach the goal of a `min` or a `max`.
    // In a long ordered array, only the last can.
    const bool must_be_last =
        size_.extreme && variable.order && variable.rises() == (summary.how == Derivation::max);
    const bool must_reach = !(so_far && goal.contains(*so_far)) &&
                            (must_be_last ? ahead == 0 : random_.below(narrow(ahead + 1)) == 0);
    Interval aim;
    if (summary.how == Derivation::sum) aim = room_in_summary(index, goal, range);
    if (summary.how == Derivation::max) aim = must_reach ? goal : Interval{.high = goal.high};
    if (summary.how == Derivation::min) aim = must_reach ? goal : Interval{.low = goal.low};
    if (summary.how == Derivation::last && ahead == 0) aim = goal;
    if (!(range & aim).empty()) range = range & aim;
  }
  // Each value is a lower bound of the next, so it must leave room for all those to come.
  if (variable.climbs && !range.empty()) {
    range.high = range.low + (range.high - range.low) / (3 * values_ahead(loops_.size() - 1) + 1);
  }
  return range;
}

// Where an ordered array has no plan, or cannot keep to it, values from the whole range would reach
// its end within a few rounds, and stay there.
Interval ValueSampler::leave_room_for_order(VariableId id, Interval range) {
  const Variable& variable = model_.variables[id];
  if (!variable.order || variable.is_size) return range;
  const Wide shares = values_ahead(loops_.size() - 1) / 2 + 1;
  // It is rounded at random, or a narrow range would allow no step until the end.
  const Wide step = (range.high - range.low + random_.below(narrow(shares))) / shares;
  return variable.rises() ? Interval{range.low, range.low + step}
                          : Interval{range.high - step, range.high};
}

bool ValueSampler::completes(const Derived& summary) const {
  return summary.is_finished() && values_ahead(summary) == 0;
}

// The last value of a loop has to make rules such as `(sum a) % 2 = 0` true.
bool ValueSampler::meets_summaries(VariableId id) {
  return std::ranges::all_of(model_.variables[id].feeds, [&](std::size_t index) {
    const Derived& summary = model_.derived[index];
    if (!completes(summary) || summary.keeps_values()) return true;
    state_.values[summary.variable] = narrow(state_.tally_with(index, state_.values[id]));
    return std::ranges::all_of(model_.variables[summary.variable].hints,
                               [&](const Condition& hint) {
                                 return !prepare_hint(hint, summary) || hint.holds(state_.values);
                               });
  });
}

// Free values lie together, so there are more where the last long walk ended. But a place such as
// the i of `a[i]` is never used up, so new places are looked for as long as that is cheap.
Wide ValueSampler::start_of_long_walk(VariableId id, Wide drawn) {
  const std::vector<std::int64_t>& ends = walk_ends_[id];
  if (ends.empty()) return drawn;
  if (!is_only_a_place(model_, id)) return ends.back();
  return scan_allowance_ > 0 ? drawn : random_.pick(ends);
}

void ValueSampler::note_long_walk(VariableId id, std::int64_t end, Wide distance) {
  std::vector<std::int64_t>& ends = walk_ends_[id];
  if (is_only_a_place(model_, id)) {
    scan_allowance_ -= narrow(2 * distance);
    if (distance > 0) ends.push_back(end);
  } else if (distance > kLongWalk || !ends.empty()) {
    ends = {end};
  }
}

// For rules that hold here and there in a range, such as `prime`.
std::optional<std::int64_t> ValueSampler::nearest_allowed(VariableId id, Wide number,
                                                          Interval range, int tries) {
  const Variable& variable = model_.variables[id];
  const auto is_completed = [&](std::size_t index) { return completes(model_.derived[index]); };
  const bool is_last = std::ranges::any_of(variable.feeds, is_completed);
  // A value far from the planned one would take the room of those that follow it.
  const bool stays_near = variable.prime || is_last || has_planned_sum_[id] ||
                          (variable.order && !plans_[id].empty() && !variable.hints.empty());
  if (!stays_near && variable.keys.empty() && variable.lookups.empty()) return std::nullopt;
  // The divisor of a sum is often the count of its values.
  Wide reach = is_last && tries == 0 ? 1024 + loops_.back().rounds : 64;
  // Values that are taken often lie together, so a new draw is better than a long walk, until the
  // range is nearly full.
  const bool avoids_taken =
      !is_last && !variable.prime && (!variable.keys.empty() || !variable.lookups.empty());
  const bool is_long_walk = avoids_taken && tries + 1 == kTries;
  if (avoids_taken) reach = 1;
  if (is_long_walk && (variable.lookups.empty() || scan_allowance_ > 0))
    reach = std::max<Wide>(1 << 16, loops_.empty() ? 0 : loops_.back().rounds);
  if (is_long_walk) number = start_of_long_walk(id, number);
  number = std::clamp(number, range.low, range.high);
  for (Wide distance = 0; distance <= std::min(reach, range.high - range.low); ++distance) {
    for (const Wide other : {number + distance, number - distance}) {
      if (!range.contains(other) || !meets_rules(id, other) ||
          (variable.is_numeric && !state_.allows(id, {})))
        continue;
      if (is_long_walk) note_long_walk(id, narrow(other), distance);
      return narrow(other);
    }
  }
  if (is_long_walk) scan_allowance_ -= narrow(std::min(2 * reach, range.high - range.low));
  return std::nullopt;
}

// Whether the rules can hold on this line of a `one of`, as far as that is known before it.
bool ValueSampler::can_choose(const Step& choice, const Steps& line) {
  const VariableId first_inside = choice.id;
  const auto can_hold = [&](const Step& step) {
    if (step.action == Action::condition) {
      return !step.condition.is_known_before(first_inside) || step.condition.holds(state_.values);
    }
    if (step.action != Action::value) return true;
    if (step.id == without_earlier_value_) return false;
    const Variable& variable = model_.variables[step.id];
    Interval range = model_.ranges[step.id];
    if (variable.bounds.low.is_known_before(first_inside) &&
        variable.bounds.high.is_known_before(first_inside)) {
      range = state_.evaluate(variable.bounds);
    }
    for (const Condition& hint : variable.hints) {
      if (!hint.is_solved_for(step.id) || !hint.right.is_known_before(first_inside)) continue;
      const Wide other = state_.evaluate(hint.right);
      range = range & solutions(hint.relation, {other, other});
    }
    return !range.empty();
  };
  const auto keeps_count_possible = [&](const Steps& counted) {
    return std::ranges::all_of(model_.tags[*counted[0].tag].feeds, [&](std::size_t index) {
      const Derived& summary = model_.derived[index];
      const Wide count = state_.tallies[index].value_or(0) + (&counted == &line ? 1 : 0);
      return !summary.is_finished() ||
             !(goal_of(summary) & Interval{count, count + values_ahead(summary)}).empty();
    });
  };
  return std::ranges::all_of(line, can_hold) &&
         std::ranges::all_of(choice.bodies, keeps_count_possible);
}

std::size_t ValueSampler::choose(const Step& choice, bool is_retry) {
  if (!is_retry) without_earlier_value_.reset();
  const std::size_t wanted = draw_line(choice, is_retry);
  if (model_.derived.empty() || can_choose(choice, choice.bodies[wanted])) return wanted;
  std::vector<std::size_t> possible;
  for (std::size_t line = 0; line < choice.bodies.size(); ++line) {
    if (can_choose(choice, choice.bodies[line])) possible.push_back(line);
  }
  return possible.empty() ? wanted : random_.pick(possible);
}

}  // namespace refute::format
