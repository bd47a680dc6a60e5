// How a drawer steers sums and counts towards their limits.
#include "gen/format/drawer.h"

namespace refute::format {

Wide Drawer::values_ahead(const Total& total) const {
  Wide ahead = 0;
  Wide in_a_round = 1;
  for (std::size_t depth = loops_.size(); depth-- > total.depth;) {
    const auto [position, rounds] = loops_[depth];
    ahead = std::min(kHuge, ahead + times(rounds - ledger_.values[position], in_a_round));
    in_a_round = times(in_a_round, rounds);
  }
  return ahead;
}

// What the next term of a sum may be, if each later one will be within `terms`.
Interval Drawer::room_in_sum(std::size_t index, Interval terms) const {
  const Total& total = model_.totals[index];
  const Interval allowed = ledger_.allowed(index);
  const Wide ahead = values_ahead(total);
  return {allowed.low - ledger_.totals[index] - times(ahead, terms.high),
          allowed.high - ledger_.totals[index] - times(ahead, terms.low)};
}

// Overwrites some of `values`, the next ones of the variable, so that its counts come out right.
void Drawer::meet_counts(VariableId id, std::span<std::int64_t> values,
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
    const Interval allowed = ledger_.allowed(index);
    const Wide missing = std::max<Wide>(allowed.low - ledger_.totals[index], 0);
    goals.push_back({total.counted, missing, allowed.high - ledger_.totals[index] - missing});
    ahead = times(values_ahead(total) + 1, values.size());
  }
  for (std::size_t i = 0; i < values.size() && !goals.empty(); ++i, --ahead) {
    Wide lot = random_.below(narrow(ahead));
    const auto drawn = std::find_if(goals.begin(), goals.end(),
                                    [&](const Goal& goal) { return (lot -= goal.missing) < 0; });
    if (drawn != goals.end()) {
      values[i] = drawn->counted;
      --drawn->missing;
      continue;
    }
    // The few that may come by chance are spread over all the places left.
    const auto is_refused = [&](Goal& goal) {
      if (goal.counted != values[i]) return false;
      if (random_.below(narrow(ahead)) >= goal.spare) return true;
      --goal.spare;
      return false;
    };
    for (int tries = 0; tries < kTries && std::any_of(goals.begin(), goals.end(), is_refused);
         ++tries) {
      values[i] = draw_other();
    }
  }
}

}  // namespace refute::format
