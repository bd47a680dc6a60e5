#include "gen/format/choice_counts.h"

namespace refute::format {
namespace {

// Empty if a round has more than single values.
std::vector<VariableId> values_of_record(const Step& loop) {
  std::vector<VariableId> values;
  for (const Step& step : loop.bodies[0]) {
    if (!step.bodies.empty()) return {};
    if (step.action == Action::value) values.push_back(step.id);
  }
  return values;
}

// Empty unless the key names only values of the record, with no arithmetic.
std::vector<VariableId> values_of_key(const Key& key, std::span<const VariableId> record) {
  std::vector<VariableId> values = key.words;
  for (const Expression& number : key.numbers) {
    const std::optional<VariableId> id = number.variable();
    if (!id) return {};
    values.push_back(*id);
  }
  const auto is_read = [&](VariableId id) { return std::ranges::count(record, id) > 0; };
  return std::ranges::all_of(values, is_read) ? values : std::vector<VariableId>();
}

std::optional<Expression> count_combinations(const Model& model, std::span<const VariableId> values,
                                             VariableId loop) {
  std::optional<Expression> product;
  for (const VariableId id : values) {
    const std::optional<Expression> choices = count_choices(model.variables[id], loop);
    // One real can be written in several ways.
    if (!choices || model.variables[id].type == Type::real) return std::nullopt;
    const Expression factor(*choices, Operator::max, 0);
    product = product ? Expression(*product, Operator::multiply, factor) : factor;
  }
  return product;
}

}  // namespace

std::optional<Expression> count_choices(const Variable& variable, VariableId loop) {
  const Amount& bounds = variable.bounds;
  if (variable.type == Type::set) return variable.members.size();
  if (!variable.is_numeric || !bounds.low.is_known_before(loop) ||
      !bounds.high.is_known_before(loop)) {
    return std::nullopt;
  }
  return Expression(bounds.high, Operator::subtract, {bounds.low, Operator::subtract, 1});
}

std::vector<Expression> count_distinct_records(const Model& model, const Step& loop) {
  const VariableId position = loop.loop.position;
  const std::vector<VariableId> record = values_of_record(loop);
  std::vector<Expression> counts;
  const auto add = [&](std::span<const VariableId> values) {
    if (const auto count = count_combinations(model, values, position)) counts.push_back(*count);
  };
  if (loop.loop.distinct) add(record);
  for (const Key& key : model.keys) {
    if (key.loop == position) add(values_of_key(key, record));
  }
  return counts;
}

}  // namespace refute::format
