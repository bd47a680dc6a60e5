// How the ValueSampler keeps an input within its cap, and fills the cap in an extreme one.
#include <cmath>

#include "gen/format/value_sampler.h"

namespace refute::format {

// Nested sizes share the cap. This one takes an equal share, all of it, or only a little.
Interval ValueSampler::sizes_that_fit(VariableId id, Interval range) {
  Wide room = std::max<Wide>(2 * size_.cap, 256);
  for (const ActiveLoop& loop : loops_) room /= loop.rounds;
  const bool takes_little = model_.variables[id].counts_tests && bias_.has_largest_tests;
  const std::uint64_t share = takes_little ? 1 : random_.below(4);
  const auto fits = [&](Wide number) {
    for (const std::vector<Expression>& counts : model_.variables[id].volumes) {
      Wide volume = 1;
      for (const Expression& count : counts) {
        for (const VariableId later : count.variables()) {
          if (later < id) continue;
          const Interval own = model_.ranges[later];
          const Wide guess = later == id || share > 1 ? number : share == 0 ? own.low : size_.cap;
          state_.values[later] = narrow(std::clamp(guess, own.low, std::max(own.low, own.high)));
        }
        volume = times(volume, std::max<Wide>(state_.evaluate(count), 1));
      }
      if (volume > room) return false;
    }
    return true;
  };
  const Wide top = std::clamp<Wide>(size_.cap, range.low, range.high);
  return {range.low, fits(top) ? top : last_good(range.low, top, fits)};
}

std::int64_t ValueSampler::draw_size(VariableId id, Interval range) {
  const auto [low, high] = sizes_that_fit(id, range);
  // Only a few tests can be at the limit of a size whose sum is limited too.
  const std::optional<std::int64_t> few_tests = model_.variables[id].fewest_to_fill_sum;
  if (few_tests && size_.extreme && (bias_.has_largest_tests || random_.chance(0.4)))
    return narrow(std::clamp<Wide>(*few_tests, low, high));
  // With this many vertices, edges up to the cap make a complete graph.
  const auto root = static_cast<std::int64_t>(std::sqrt(2 * static_cast<double>(size_.cap)));
  if (model_.variables[id].counts_vertices && !bias_.has_largest_single_values &&
      random_.chance(0.15)) {
    return narrow(std::clamp<Wide>(root, low, high));
  }
  if (size_.extreme || random_.chance(0.3)) return narrow(high);
  return random_.chance(0.05) ? narrow(low) : random_.between(narrow(low), narrow(high));
}

// A sparse size adds nothing to the input, so the cap does not apply to it. In a format of a few
// numbers, only those numbers can make the largest input large.
bool ValueSampler::takes_limit(VariableId id) {
  constexpr std::uint64_t kLeastCapOfSparseLimit = 100;  // Small inputs must stay quick.
  if (model_.variables[id].is_sparse && size_.extreme && size_.cap >= kLeastCapOfSparseLimit)
    return bias_.has_largest_tests || random_.chance(0.5);
  if (bias_.has_largest_single_values && !model_.variables[id].is_size)
    return loops_.empty() || (loops_.size() == 1 && loops_[0].holds_tests);
  return size_.extreme && size_.cap >= kLargestCap && loops_.empty() &&
         std::ranges::none_of(model_.variables, &Variable::is_size) && random_.chance(0.8);
}

}  // namespace refute::format
