// How the ValueSampler steers sums and counts towards their limits.
#include "gen/format/value_sampler.h"

namespace refute::format {

Wide ValueSampler::values_ahead(std::size_t outer_loops) const {
  Wide ahead = 0;
  Wide in_a_round = 1;
  for (std::size_t depth = loops_.size(); depth-- > outer_loops;) {
    const auto [position, rounds] = loops_[depth];
    ahead = std::min(kHuge, ahead + times(rounds - state_.values[position], in_a_round));
    in_a_round = times(in_a_round, rounds);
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
  struct Goal {
    std::int64_t counted;
    Wide missing;
    Wide spare;  // how many more may come by chance
  };
  std::vector<Goal> goals;
  Wide ahead = 0;
  for (const std::size_t index : model_.variables[id].totals) {
    const Total& total = model_.totals[index];
    if (total.term) continue;
    const Interval allowed = state_.allowed(index);
    const Wide counted = state_.totals[index] + fixed_cells_ahead(id, total.counted);
    const Wide missing = std::max<Wide>(allowed.low - counted, 0);
    goals.push_back({total.counted, missing, allowed.high - counted - missing});
    ahead = std::max<Wide>(places_ahead(id, total, values.size()), values.size());
  }
  for (std::size_t i = 0; i < values.size() && !goals.empty(); ++i, --ahead) {
    Wide lot = random_.below(narrow(ahead));
    const auto drawn =
        std::ranges::find_if(goals, [&](const Goal& goal) { return (lot -= goal.missing) < 0; });
    if (drawn != goals.end()) {
      values[i] = drawn->counted;
      --drawn->missing;
      continue;
    }
    // The few extra values that the limit allows are spread over all the remaining places.
    const auto is_refused = [&](Goal& goal) {
      if (goal.counted != values[i]) return false;
      if (random_.below(narrow(ahead)) >= goal.spare) return true;
      --goal.spare;
      return false;
    };
    for (int tries = 0; tries < kTries && std::ranges::any_of(goals, is_refused); ++tries) {
      values[i] = draw_other();
    }
  }
}

}  // namespace refute::format
