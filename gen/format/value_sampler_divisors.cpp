// How the ValueSampler meets `x % k = r` and `n % x = 0`, which few values keep by chance.
#include <utility>

#include "gen/format/value_sampler.h"

namespace refute::format {
namespace {

// What is left after the small factors counts as one factor, to keep this quick.
ValueList small_factors(std::int64_t number) {
  constexpr std::int64_t kLargestTried = 1000;
  ValueList factors;
  for (std::int64_t factor = 2; factor <= kLargestTried && factor <= number / factor; ++factor) {
    for (; number % factor == 0; number /= factor) factors.push_back(factor);
  }
  if (number > 1) factors.push_back(number);
  return factors;
}

}  // namespace

Wide ValueSampler::draw_divisor(std::int64_t multiple, Wide most, double share_of_factors) {
  if (std::exchange(factored_, multiple) != multiple) factors_ = small_factors(multiple);
  random_.shuffle(factors_);
  Wide divisor = 1;
  for (const std::int64_t factor : factors_) {
    if (divisor * factor <= most && random_.chance(share_of_factors)) divisor *= factor;
  }
  return divisor;
}

// Both of these give `number` itself if they find nothing better.
Wide ValueSampler::with_remainder(const Remainder& rule, Wide number, Interval range,
                                  bool must_not_grow) const {
  const Wide divisor = state_.evaluate(rule.divisor);
  if (divisor < 1) return number;
  Wide better = number - number % divisor + state_.evaluate(rule.remainder);
  if (better > range.high || (better > number && must_not_grow)) better -= divisor;
  if (better < range.low) better += divisor;
  return range.contains(better) ? better : number;
}

Wide ValueSampler::meet_divisibility(VariableId id, Wide number, Interval range) {
  const Variable& variable = model_.variables[id];
  Wide better = number;
  if (variable.divides) {
    const Wide multiple = state_.evaluate(*variable.divides);
    const bool is_rare_divisor = (number > 1 || number < -1) && multiple % number == 0;
    if (multiple < 1 || !kInt64.contains(multiple) || is_rare_divisor) return number;
    const Wide most = variable.is_size ? number : number < 0 ? -range.low : range.high;
    better = (number < 0 ? -1 : 1) *
             draw_divisor(narrow(multiple), most,
                          variable.is_size && size_.extreme ? 1 : random_.fraction());
  } else if (variable.remainder) {
    // Half of all numbers are even, so the plain draws of the numbered cases find enough.
    if (variable.remainder->divisor.constant() == 2 && !size_.extreme) return number;
    better = with_remainder(*variable.remainder, number, range, variable.is_size);
  }
  return range.contains(better) ? better : number;
}

}  // namespace refute::format
