// How the ValueSampler meets rules on `(count x in a)` and `a[i]`, by its choice of x and i.
#include "gen/format/value_sampler.h"
#include "gen/text.h"

namespace refute::format {
namespace {

// As `(count b in b)` does.
bool looks_only_in(const Derived& lookup, VariableId id) {
  return lookup.sources.size() == 1 && lookup.sources[0] == id;
}

}  // namespace

bool ValueSampler::meets_lookups(VariableId id, const std::string& key) {
  const Variable& variable = model_.variables[id];
  for (const std::size_t index : variable.lookups) {
    const Derived& lookup = model_.derived[index];
    if (lookup.how == Derivation::value_count) {
      state_.values[lookup.variable] =
          state_.counts_of(index).count(key) + std::ranges::count(lookup.sources, id);
    } else if (!state_.derive(index)) {
      return false;
    }
  }
  return std::ranges::all_of(variable.lookup_hints,
                             [&](const Condition& hint) { return hint.holds(state_.values); });
}

bool ValueSampler::needs_earlier_value(VariableId id) {
  const Variable& variable = model_.variables[id];
  const auto is_count = [&](std::size_t index) { return model_.derived[index].is_count(); };
  // The cells of a grid and the corners of a polygon must keep to their plans.
  if (variable.lookups.empty() || variable.grid || variable.is_coordinate) return false;
  // No value holds a line end, so this stands for any new one.
  return std::ranges::all_of(variable.lookups, is_count) && !meets_lookups(id, "\n");
}

// Sorted values that are drawn one by one would soon reach the largest of the earlier values. Those
// that must differ, or form a rearrangement, would need a long search for the last ones that are
// left.
bool ValueSampler::keeps_to_planned_earlier_values(VariableId id) const {
  const auto counts_itself = [&](std::size_t index) {
    return looks_only_in(model_.derived[index], id);
  };
  return model_.variables[id].order || model_.variables[id].distinct ||
         std::ranges::any_of(model_.variables[id].lookups, counts_itself);
}

// A list that runs out of them would otherwise fail only after a long search.
bool ValueSampler::has_too_few_earlier_values(VariableId id, std::int64_t rounds) {
  const Variable& variable = model_.variables[id];
  if (!variable.distinct || !needs_earlier_value(id)) return false;
  std::int64_t different = 0;
  for (const std::size_t index : variable.lookups) {
    if (model_.derived[index].loop >= variable.loop) return false;
    different += state_.counts_of(index).different();
  }
  if (different < rounds) rounds_that_fit_ = different;
  return different < rounds;
}

bool ValueSampler::plan_earlier_values(VariableId id, VariableId loop, std::int64_t rounds) {
  const Variable& variable = model_.variables[id];
  if (scan_allowance_ <= 0 || !needs_earlier_value(id)) return false;
  std::vector<std::int64_t> earlier;
  const Interval range = state_.evaluate(variable.bounds);
  for (const std::size_t index : variable.lookups) {
    if (model_.derived[index].loop >= loop) continue;
    for (const std::string& key : state_.counts_of(index).in_order()) {
      const std::int64_t value = *parse_number<std::int64_t>(key);
      if (range.contains(value) && meets_rules(id, value) && meets_lookups(id, key))
        earlier.push_back(value);
      --scan_allowance_;
    }
  }
  if (earlier.empty()) return false;
  if (variable.distinct) {
    std::ranges::sort(earlier);
    earlier.erase(std::ranges::unique(earlier).begin(), earlier.end());
  }
  if (variable.order || random_.chance(0.6)) {
    random_.shuffle(earlier);
  } else if (random_.chance(0.5)) {
    std::ranges::reverse(earlier);
  }
  std::vector<std::int64_t>& values = plans_[id];
  for (std::int64_t round = 0; round < rounds; ++round)
    values.push_back(earlier[round % std::ssize(earlier)]);
  if (!variable.order) {
    arrange(random_, style_of(id), true, values);
    return true;
  }
  std::ranges::sort(values);
  if (!variable.rises()) std::ranges::reverse(values);
  return true;
}

std::optional<std::string> ValueSampler::take_if_allowed(VariableId id, const std::string& key) {
  const Variable& variable = model_.variables[id];
  const std::string text =
      variable.is_integer() ? variable.print(*parse_number<std::int64_t>(key)) : key;
  const std::optional<Wide> number = variable.number_of(text);
  const Interval range = apply_bounds(id, state_.evaluate(variable.bounds)) & state_.in_order(id);
  const auto is_letter = [&](unsigned char letter) { return variable.letters[letter]; };
  const bool is_allowed = number && range.contains(*number) &&
                          (variable.type != Type::word || std::ranges::all_of(text, is_letter)) &&
                          meets_rules(id, *number) && meets_lookups(id, key) &&
                          state_.allows(id, text);
  return is_allowed ? std::optional(text) : std::nullopt;
}

std::optional<std::string> ValueSampler::draw_earlier_value(VariableId id, bool is_retry) {
  constexpr std::int64_t kLatestValues = 32;
  // Among so many, the values that are still there are soon too rare to be worth many tries.
  constexpr std::int64_t kManyValues = 2000;
  constexpr std::int64_t kFewTries = 4;
  const Variable& variable = model_.variables[id];
  if (keeps_to_planned_earlier_values(id) && !is_retry && !plans_[id].empty()) {
    const std::int64_t planned = plans_[id][state_.values[*variable.loop] - 1];
    if (auto text = take_if_allowed(id, std::to_string(planned))) return text;
  }
  // Another line of a `one of` may come instead, so there a long search is not needed.
  const bool is_optional =
      variable.loop && model_.variables[*variable.loop].block != variable.block;
  std::vector<std::size_t> lookups = variable.lookups;
  random_.shuffle(lookups);
  for (const std::size_t index : lookups) {
    if (looks_only_in(model_.derived[index], id)) continue;
    const std::vector<std::string>& keys = state_.counts_of(index).in_order();
    const std::int64_t size = std::ssize(keys);
    const bool is_hurried = is_optional && size > kManyValues;
    for (std::int64_t i = 0; i < std::min<std::int64_t>(size, is_hurried ? kFewTries : kTries);
         ++i) {
      const ValueStyle style = is_retry || i > 0 ? ValueStyle() : style_of(id);
      if (auto text = take_if_allowed(id, keys[draw_value(random_, style, 0, size - 1)]))
        return text;
    }
    // Few values are left. In a queue or a set, those are the latest.
    const std::int64_t start = is_optional || size == 0 ? 0 : random_.below(size);
    const std::int64_t most = std::min(size, is_hurried    ? 2 * kFewTries
                                             : is_optional ? kLatestValues
                                                           : scan_allowance_);
    for (std::int64_t i = 1; i <= most; ++i, --scan_allowance_) {
      if (auto text = take_if_allowed(id, keys[(start + size - i) % size])) return text;
    }
  }
  without_earlier_value_ = id;
  return std::nullopt;
}

}  // namespace refute::format
