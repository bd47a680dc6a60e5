#include "driver/search/biased_cases.h"

#include <array>

#include "gen/mutate/draw_bias.h"
#include "gen/mutate/special_values.h"

namespace refute {
namespace {

// The first inputs are short and as different as can be, because slow programs get only these:
// the largest values, repeated small ones, and both ends of the ranges.
constexpr Size kFirstSize = {.cap = 8, .extreme = true};
constexpr std::array<ValueStyle, 3> kFirstStyles = {{{.spread = Spread::high, .variety = 1},
                                                     {.spread = Spread::small, .variety = 3},
                                                     {.spread = Spread::ends}}};

// Some programs are slow only because they first build tables, so larger inputs cost them no more
// time. Many mistakes, such as a wrong modulus, need about this size.
constexpr Size kSizeWhenShortOfCases = {.cap = 32, .extreme = true};

}  // namespace

Candidate BiasedCases::make(std::uint64_t number, const UpperLimits& most,
                            bool is_short_of_cases) const {
  constexpr std::int64_t kLargestBiasedCap = 100;  // Other strategies try larger inputs.
  Random random = random_for(options_, "biased", number);
  const bool is_first = number < kFirstStyles.size() && options_.shard.index == 1;
  if (is_first || (is_short_of_cases && number % 2 == 0)) {
    const Size size = is_short_of_cases ? kSizeWhenShortOfCases : kFirstSize;
    const Bias plain = {.most = most, .styles = {kFirstStyles.at(number % kFirstStyles.size())}};
    return model_->candidate(model_->format->generate(random, size, plain).input,
                             {options_.seed, number + 1, size});
  }
  Bias bias = draw_bias(random, fields_, letters_, model_->dictionary);
  bias.most = most;
  const std::int64_t ceiling =
      std::min<std::int64_t>(kLargestBiasedCap, 2 + static_cast<std::int64_t>(number) / 8);
  const std::int64_t cap =
      bias.sizes.empty() ? 2 + any_magnitude(random, ceiling) : bias.sizes.back();
  const Size size =
      is_short_of_cases ? kSizeWhenShortOfCases : Size{static_cast<std::uint64_t>(cap)};
  const CaseId id = {options_.seed, number + 1, size};
  return model_->candidate(model_->format->generate(random, id.size, bias).input, id);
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
