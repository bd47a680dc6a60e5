// Recognises the kinds of hint for which the sampler has a special method.
#include "gen/format/analysis.h"

namespace refute::format {
namespace {

// As in `l in (last r)+1..1e9, r in l..1e9`.
void mark_climbing(Model& model, VariableId id) {
  std::vector<VariableId> below = model.variables[id].bounds.low.variables();
  for (const Condition& hint : model.variables[id].hints) {
    if (!hint.is_solved_for(id) || hint.relation < Relation::at_least) continue;
    for (const VariableId other : hint.right.variables()) below.push_back(other);
  }
  for (const VariableId other : below) {
    if (!model.variables[other].derived) continue;
    const Derived& bound = model.derived[*model.variables[other].derived];
    const bool is_chain = bound.how == Derivation::last || bound.how == Derivation::max;
    if (!bound.is_running || !is_chain) continue;
    model.variables[id].climbs = true;
    for (const VariableId source : bound.sources) model.variables[source].climbs = true;
  }
}

void note_divisibility(Variable& variable, VariableId id) {
  for (const Condition& hint : variable.hints) {
    const auto sides = hint.left.sides_of(Operator::modulo);
    if (!sides || hint.relation != Relation::equal || !hint.right.is_known_before(id)) continue;
    const auto& [dividend, divisor] = *sides;
    if (dividend.variable() == id && divisor.is_known_before(id))
      variable.remainder = {divisor, hint.right};
    if (divisor.variable() == id && dividend.is_known_before(id) && hint.right.constant() == 0)
      variable.divides = dividend;
  }
}

void collect_lookup_hints(Model& model, VariableId id) {
  Variable& variable = model.variables[id];
  const auto is_known = [&](VariableId other) {
    const std::optional<std::size_t> index = model.variables[other].derived;
    return other <= id || (index && std::ranges::count(variable.lookups, *index) > 0);
  };
  for (const std::size_t index : variable.lookups) {
    for (const Condition& hint : model.variables[model.derived[index].variable].hints) {
      if (std::ranges::all_of(hint.variables(), is_known)) variable.lookup_hints.push_back(hint);
    }
  }
}

}  // namespace

void recognise_hint_patterns(Model& model) {
  for (VariableId id = 0; id < model.variables.size(); ++id) {
    mark_climbing(model, id);
    note_divisibility(model.variables[id], id);
    collect_lookup_hints(model, id);
  }
}

}  // namespace refute::format
