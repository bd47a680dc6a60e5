#include "driver/search/biased_cases.h"

#include <array>

#include "gen/mutate/draw_bias.h"
#include "gen/mutate/special_values.h"

namespace refute {
namespace {

// The first inputs are short and as different as can be, because slow programs get only these:
// the largest values, repeated small ones, and both ends of the ranges.
constexpr Size kFirstSize = {.cap = 8, .extreme = true};
constexpr std::array<ValueStyle, 3> kFirstStyles = {
    {kHighestValues, {.spread = Spread::small, .variety = 3}, {.spread = Spread::ends}}};

// Some programs are slow only because they first build tables, so larger inputs cost them no more
// time. Many mistakes, such as a wrong modulus, need about this size.
constexpr Size kSizeWhenShortOfCases = {.cap = 32, .extreme = true};

Size draw_size(Random& random, const Bias& bias, std::uint64_t number) {
  constexpr std::int64_t kLargestBiasedCap = 100;  // Other strategies try larger inputs.
  if (!bias.sizes.empty()) return {static_cast<std::uint64_t>(bias.sizes.back())};
  const std::int64_t ceiling =
      std::min<std::int64_t>(kLargestBiasedCap, 2 + static_cast<std::int64_t>(number) / 8);
  return {static_cast<std::uint64_t>(2 + any_magnitude(random, ceiling))};
}

}  // namespace

Candidate BiasedCases::make(std::uint64_t number, const UpperLimits& most,
                            bool is_short_of_cases) const {
  Random random = random_for(options_, "biased", number);
  const bool is_first = number < kFirstStyles.size() && options_.shard.index == 1;
  const bool is_plain = is_first || (is_short_of_cases && number % 2 == 0);
  Bias bias = is_plain ? Bias{.styles = {kFirstStyles.at(number % kFirstStyles.size())}}
                       : draw_bias(random, fields_, letters_, model_->dictionary);
  bias.most = most;
  const Size size = is_short_of_cases ? kSizeWhenShortOfCases
                    : is_plain        ? kFirstSize
                                      : draw_size(random, bias, number);
  return model_->candidate(model_->format->generate(random, size, bias).input,
                           {options_.seed, number + 1, size});
}

std::optional<Proposal> BiasedCases::propose(Turn turn) {
  const std::uint64_t first = std::exchange(proposed_, proposed_ + turn.most);
  return Proposal{turn.most,
                  [this, first, turn](ValidInputs& inputs, std::size_t begin, std::size_t end) {
                    const UpperLimits most = limits_.upper_limits();
                    std::vector<Candidate> made;
                    for (std::size_t i = begin; i < end; ++i)
                      made.push_back(make(first + i, most, turn.is_short_of_cases));
                    inputs.check(made);
                    return made;
                  }};
}

}  // namespace refute
