// How a sampler follows the wishes of a Bias. With no wishes it draws no random number here, so
// that the numbered cases stay the same.
#include "gen/format/value_sampler.h"

namespace refute::format {

Interval ValueSampler::wished_range(VariableId id, Interval range, Wide values_needed) {
  const Variable& variable = model_.variables[id];
  const auto narrow_to = [&](Interval wish) {
    const Interval both = range & wish;
    if (both.high - both.low + 1 >= values_needed) range = both;
  };
  if (!bias_.most.empty()) {
    const auto most = bias_.most.find(variable.field_name());
    if (most != bias_.most.end())
      narrow_to({-most->second, std::max<Wide>(most->second, range.low + values_needed - 1)});
  }
  if (bias_.spread && !variable.is_size && !variable.index_of && !range.empty()) {
    const Wide simplest = std::clamp<Wide>(0, range.low, range.high);
    const Wide spread = Wide{*bias_.spread} + values_needed - 1;
    narrow_to({simplest - spread, simplest + spread});
  }
  return range;
}

// The part of `range` from which the values of a list that is about to start fit its limited sums.
Interval ValueSampler::share_of_sums(VariableId id, Interval range, std::int64_t rounds) {
  const Variable& variable = model_.variables[id];
  // Signed values do not use a sum up.
  if (!bias_.shares_sums || rounds == 0 || range.empty() || range.low < 0) return range;
  const bool takes_highest = styles_[id].spread == Spread::high;
  const auto leave_room = [&](Wide sum, Wide lists_ahead) {
    const Wide values = times(lists_ahead + 1, rounds);
    const Wide spare = std::max<Wide>(sum - times(values, range.low), 0);
    // Random values are in the middle of their range on average.
    const Wide width = (takes_highest ? spare : 2 * spare) / values;
    range.high =
        std::min(range.high, range.low + std::max<Wide>(width, variable.distinct ? rounds - 1 : 1));
  };
  for (const std::size_t index : variable.totals) {
    const Total& total = model_.totals[index];
    if (total.term && total.term->variable() == id)
      leave_room(state_.allowed(index).high - state_.totals[index], values_ahead(total.depth));
  }
  for (const std::size_t index : variable.feeds) {
    const Derived& summary = model_.derived[index];
    if (summary.how == Derivation::sum && summary.is_finished()) {
      const Wide used = summary.loop == variable.loop ? 0 : state_.tallies[index].value_or(0);
      leave_room(goal_of(summary).high - used, values_ahead(summary));
    }
  }
  return range;
}

std::optional<std::int64_t> ValueSampler::wished_value(VariableId id, Interval range) {
  const bool is_size = model_.variables[id].is_size;
  const ValueList& choices = is_size ? bias_.sizes : bias_.pool;
  if (choices.empty() || !random_.chance(is_size ? 0.7 : bias_.pool_share)) return std::nullopt;
  if (is_size) range = sizes_that_fit(id, range);
  for (int tries = 0; tries < 3; ++tries) {
    const std::int64_t value = random_.pick(choices);
    if (range.contains(value)) return value;
  }
  return std::nullopt;
}

std::string ValueSampler::wished_letters(std::string_view alphabet) const {
  std::string letters(alphabet);
  std::erase_if(letters, [&](char letter) { return bias_.banned_letters[letter & 127]; });
  return letters.find_first_not_of(' ') == std::string::npos ? std::string(alphabet) : letters;
}

const std::string& ValueSampler::draw_member(VariableId id, const ValueStyle& style,
                                             bool follows_wishes) {
  const std::vector<std::string>& members = model_.variables[id].members;
  const auto first =
      static_cast<std::size_t>(draw_value(random_, style, 0, std::ssize(members) - 1));
  if (!follows_wishes || bias_.banned_letters.none()) return members[first];
  std::vector<const std::string*> allowed;
  for (const std::string& member : members) {
    const auto is_banned = [&](char letter) { return bias_.banned_letters[letter & 127]; };
    if (std::ranges::none_of(member, is_banned)) allowed.push_back(&member);
  }
  return allowed.empty() ? members[first] : *allowed[first % allowed.size()];
}

}  // namespace refute::format
