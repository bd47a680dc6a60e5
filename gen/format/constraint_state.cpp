#include "gen/format/constraint_state.h"

namespace refute::format {

void ConstraintState::start_loop(const Step& loop) {
  for (const Step& step : loop.bodies[0]) {
    if (step.action != Action::value) continue;
    const Variable& variable = model_.variables[step.id];
    if (variable.distinct || variable.order) histories_[step.id] = {};
  }
}

Interval ConstraintState::in_order(VariableId id) {
  const Variable& variable = model_.variables[id];
  if (!variable.order) return {};
  History& history = histories_[id];
  const std::int64_t round = values[*variable.loop];
  if (round != history.round) history.previous = history.latest;
  history.round = round;
  return round == 1 ? Interval() : solutions(*variable.order, {history.previous, history.previous});
}

bool ConstraintState::is_new(VariableId id, std::string_view text) {
  const Variable& variable = model_.variables[id];
  if (!variable.distinct) return true;
  const std::int64_t round = values[*variable.loop];
  return variable.is_numeric ? histories_[id].numbers.is_new(values[id], round)
                             : histories_[id].words.is_new(std::string(text), round);
}

void ConstraintState::record(VariableId id, std::string_view text) {
  const Variable& variable = model_.variables[id];
  histories_[id].latest = values[id];
  for (const std::size_t index : variable.totals) {
    const Total& total = model_.totals[index];
    if (total.term) {
      totals[index] = std::clamp(totals[index] + evaluate(*total.term), -kHuge, kHuge);
    } else if (variable.type == Type::word) {
      totals[index] += std::ranges::count(text, total.counted);
    } else if (values[id] == total.counted) {
      ++totals[index];
    }
  }
}

const Variable* ConstraintState::incomplete_permutation(const Step& loop,
                                                        std::int64_t rounds) const {
  for (const Step& step : loop.bodies[0]) {
    if (step.action != Action::value || !model_.variables[step.id].permutation) continue;
    const Interval bounds = evaluate(model_.variables[step.id].bounds);
    if (rounds > 0 && rounds < bounds.high - bounds.low + 1) return &model_.variables[step.id];
  }
  return nullptr;
}

Interval ConstraintState::allowed(std::size_t total) const {
  const Wide limit = evaluate(model_.totals[total].limit);
  return solutions(model_.totals[total].relation, {limit, limit});
}

}  // namespace refute::format
