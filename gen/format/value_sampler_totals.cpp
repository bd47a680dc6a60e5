// How the ValueSampler steers sums and counts towards their limits.
#include "gen/format/value_sampler.h"

namespace refute::format {
namespace {

struct CountGoal {
  std::int64_t counted;
  Wide missing;
  Wide spare;  // how many more may come by chance
};

// The counts that must be met within the same places.
struct CountGoals {
  std::vector<CountGoal> goals;
  Wide places = 0;

  bool fixes(std::int64_t value) const {
    return std::ranges::any_of(
        goals, [&](const CountGoal& goal) { return goal.counted == value && goal.spare == 0; });
  }

  std::optional<std::int64_t> draw_missing(Random& random) {
    if (goals.empty()) return std::nullopt;
    Wide lot = random.below(narrow(places));
    for (CountGoal& goal : goals) {
      lot -= goal.missing;
      if (lot >= 0) continue;
      --goal.missing;
      return goal.counted;
    }
    return std::nullopt;
  }

  // The few extra values that a limit allows are spread over all the remaining places.
  bool refuses(std::int64_t value, Random& random) {
    for (CountGoal& goal : goals) {
      if (goal.counted != value) continue;
      if (random.below(narrow(places)) >= goal.spare) return true;
      --goal.spare;
    }
    return false;
  }
};

}  // namespace

Wide ValueSampler::values_ahead(std::size_t outer_loops) const {
  Wide ahead = 0;
  Wide in_a_round = 1;
  for (std::size_t depth = loops_.size(); depth-- > outer_loops;) {
    const ActiveLoop& loop = loops_[depth];
    ahead = std::min(kHuge, ahead + times(loop.rounds - state_.values[loop.position], in_a_round));
    in_a_round = times(in_a_round, loop.rounds);
  }
  return ahead;
}

// What the next term of a sum may be, if each later one will be within `terms`.
Interval ValueSampler::room_in_sum(std::size_t index, Interval terms) const {
  const Total& total = model_.totals[index];
  const Interval allowed = state_.allowed(index);
  const Wide ahead = values_ahead(total.depth);
  return {allowed.low - state_.totals[index] - times(ahead, terms.high),
          allowed.high - state_.totals[index] - times(ahead, terms.low)};
}

// How many of the cells with `at` that are not yet recorded hold this.
Wide ValueSampler::fixed_cells_ahead(VariableId id, std::int64_t content) const {
  const Variable& variable = model_.variables[id];
  if (!variable.grid) return 0;
  const std::pair<Wide, Wide> here(state_.values[variable.grid->row],
                                   variable.type == Type::word ? 0 : state_.values[*variable.loop]);
  return std::ranges::count_if(variable.grid->cells, [&](const FixedCell& cell) {
    return cell.content == content &&
           std::pair(state_.evaluate(cell.row), state_.evaluate(cell.column)) > here;
  });
}

// The places that are still open to what a total counts, with the present ones.
Wide ValueSampler::places_ahead(VariableId id, const Total& total, std::size_t present) const {
  const Variable& variable = model_.variables[id];
  const std::optional<Grid>& grid = variable.grid;
  if (!grid || !grid->border) return times(values_ahead(total.depth) + 1, present);
  const Wide passed = variable.type == Type::word ? 0 : state_.values[*variable.loop] - 2;
  return times(state_.evaluate(grid->height) - state_.values[grid->row],
               state_.evaluate(grid->width) - 2) -
         passed;
}

// Overwrites some of `values`, the next ones of the variable, so that its counts come out right.
void ValueSampler::meet_counts(VariableId id, std::span<std::int64_t> values,
                               const std::function<std::int64_t()>& draw_other) {
  std::size_t outermost = SIZE_MAX;
  for (const std::size_t index : model_.variables[id].totals) {
    if (!model_.totals[index].term) outermost = std::min(outermost, model_.totals[index].depth);
  }
  // What each row must hold has fewer places left than a count of the whole grid.
  CountGoals of_row;
  CountGoals others;
  for (const std::size_t index : model_.variables[id].totals) {
    const Total& total = model_.totals[index];
    if (total.term) continue;
    const Interval allowed = state_.allowed(index);
    const Wide counted = state_.totals[index] + fixed_cells_ahead(id, total.counted) +
                         std::ranges::count(fixed_elements_ahead(id), total.counted);
    const Wide missing = std::max<Wide>(allowed.low - counted, 0);
    CountGoals& group = total.depth > outermost && allowed.low > 0 ? of_row : others;
    group.goals.push_back({total.counted, missing, allowed.high - counted - missing});
    group.places = std::max<Wide>(places_ahead(id, total, values.size()), values.size());
  }
  std::erase_if(others.goals, [&](const CountGoal& goal) { return of_row.fixes(goal.counted); });
  if (of_row.goals.empty() && others.goals.empty()) return;
  for (std::int64_t& value : values) {
    std::optional<std::int64_t> drawn = of_row.draw_missing(random_);
    if (!drawn) drawn = others.draw_missing(random_);
    const auto is_refused = [&] {
      return of_row.refuses(value, random_) || others.refuses(value, random_);
    };
    for (int tries = 0; !drawn && tries < kTries && is_refused(); ++tries) value = draw_other();
    value = drawn.value_or(value);
    --of_row.places;
    --others.places;
  }
}

}  // namespace refute::format
