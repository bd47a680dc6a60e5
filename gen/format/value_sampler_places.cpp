// How the ValueSampler meets rules on fixed places, such as `a[1] = 5` and `s[1] != "0"`.
#include <set>

#include "gen/format/value_sampler.h"

namespace refute::format {

Interval ValueSampler::allowed_at(VariableId id, std::int64_t place) const {
  Interval allowed;
  for (const RuleAtPlace& rule : model_.variables[id].rules_at_places) {
    const Wide limit = state_.evaluate(rule.limit);
    if (state_.evaluate(rule.place) == place)
      allowed = allowed & solutions(rule.relation, {limit, limit});
  }
  return allowed;
}

// What rules such as `a[n] = 0` ask of the elements after the present one.
ValueList ValueSampler::fixed_elements_ahead(VariableId id) const {
  const Variable& variable = model_.variables[id];
  std::set<Wide> places;  // Two rules may name one.
  ValueList values;
  for (const RuleAtPlace& rule : variable.rules_at_places) {
    const Wide place = state_.evaluate(rule.place);
    if (rule.relation == Relation::equal && place > state_.values[*variable.loop] &&
        places.insert(place).second)
      values.push_back(narrow(state_.evaluate(rule.limit)));
  }
  return values;
}

bool ValueSampler::is_fixed_element(VariableId id) const {
  const Variable& variable = model_.variables[id];
  if (variable.rules_at_places.empty()) return false;
  const Interval allowed = allowed_at(id, state_.values[*variable.loop]);
  return allowed.low == allowed.high;
}

// A swap keeps a permutation whole, and keeps every sum and count.
void ValueSampler::meet_rules_at_places(std::span<const RuleAtPlace> rules, ValueList& values,
                                        bool may_swap, const Replacement& replacement) {
  const std::int64_t count = std::ssize(values);
  for (const RuleAtPlace& rule : rules) {
    const std::int64_t place = narrow(state_.evaluate(rule.place));
    if (place < 1 || place > count || fits_place(rules, place, values[place - 1])) continue;
    std::int64_t& value = values[place - 1];
    std::int64_t other = may_swap ? 1 : count + 1;
    while (other <= count &&
           !(fits_place(rules, place, values[other - 1]) && fits_place(rules, other, value)))
      ++other;
    if (other <= count) {
      std::swap(value, values[other - 1]);
    } else {
      value = replacement(place, value);
    }
  }
}

bool ValueSampler::fits_place(std::span<const RuleAtPlace> rules, std::int64_t place,
                              std::int64_t value) const {
  return std::ranges::all_of(rules, [&](const RuleAtPlace& rule) {
    return state_.evaluate(rule.place) != place ||
           Condition{value, rule.relation, state_.evaluate(rule.limit)}.holds({});
  });
}

void ValueSampler::meet_rules_at_letters(VariableId id, ValueList& letters) {
  const Variable& word = model_.variables[id];
  meet_rules_at_places(word.rules_at_letters, letters, true,
                       [&](std::int64_t place, std::int64_t old) {
                         std::string fitting(state_.alphabet_of(id));
                         std::erase_if(fitting, [&](char letter) {
                           return !fits_place(word.rules_at_letters, place, letter);
                         });
                         return fitting.empty() ? old : std::int64_t{random_.pick(fitting)};
                       });
}

}  // namespace refute::format
