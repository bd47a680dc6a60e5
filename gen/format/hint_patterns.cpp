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

// For `a[i] != a[j]`, the choice of j needs a[i] too.
void add_compared_subscripts(Model& model, VariableId id) {
  std::vector<std::size_t>& lookups = model.variables[id].lookups;
  const auto is_earlier = [&](const Expression& place) { return place.is_known_before(id); };
  for (const std::size_t own : std::vector(lookups)) {
    if (model.derived[own].how != Derivation::subscript) continue;
    for (std::size_t index = 0; index < model.derived.size(); ++index) {
      const Derived& other = model.derived[index];
      const VariableId first = std::min(other.variable, model.derived[own].variable);
      const VariableId second = std::max(other.variable, model.derived[own].variable);
      const auto names_first = [&first](const Condition& hint) {
        return std::ranges::count(hint.variables(), first) > 0;
      };
      if (other.how == Derivation::subscript && other.variable > id && other.sources[0] < id &&
          std::ranges::all_of(other.places, is_earlier) &&
          std::ranges::any_of(model.variables[second].hints, names_first) &&
          std::ranges::count(lookups, index) == 0)
        lookups.push_back(index);
    }
  }
}

void collect_lookup_hints(Model& model, VariableId id) {
  Variable& variable = model.variables[id];
  const auto is_known = [&](VariableId other) {
    const std::optional<std::size_t> index = model.variables[other].derived;
    return other <= id || (index && std::ranges::count(variable.lookups, *index) > 0);
  };
  add_compared_subscripts(model, id);
  for (const std::size_t index : variable.lookups) {
    for (const Condition& hint : model.variables[model.derived[index].variable].hints) {
      if (std::ranges::all_of(hint.variables(), is_known)) variable.lookup_hints.push_back(hint);
    }
  }
}

void note_rules_at_places(Model& model, const Derived& lookup) {
  if (lookup.how != Derivation::subscript || lookup.places.size() != 1) return;
  Variable& source = model.variables[lookup.sources[0]];
  const Variable& cell = model.variables[lookup.variable];
  const bool is_word = source.type == Type::word;
  // The length of a word is drawn before its letters.
  const VariableId first_unknown = is_word ? lookup.loop + 1 : lookup.loop;
  // In another block the rule may not apply, as in a repeat with no rounds.
  const std::size_t block = is_word ? source.block : model.variables[lookup.loop].outer_block;
  if ((is_word ? source.grid.has_value() : source.type != Type::integer) || cell.block != block ||
      !lookup.places[0].is_known_before(first_unknown))
    return;
  std::vector<RuleAtPlace>& rules = is_word ? source.rules_at_letters : source.rules_at_places;
  for (const Condition& hint : cell.hints) {
    if (hint.left.variable() == lookup.variable && hint.right.is_known_before(lookup.loop))
      rules.push_back({lookup.places[0], hint.relation, hint.right});
  }
}

}  // namespace

void recognise_hint_patterns(Model& model) {
  for (VariableId id = 0; id < model.variables.size(); ++id) {
    mark_climbing(model, id);
    note_divisibility(model.variables[id], id);
    collect_lookup_hints(model, id);
  }
  for (const Derived& lookup : model.derived) note_rules_at_places(model, lookup);
}

}  // namespace refute::format
