// Asks the problem's validators for its limits, within a share of the search's budget.
#pragma once

#include "driver/judge/validation.h"
#include "driver/search/search_state.h"

namespace refute {

Warning fixed_counts_warning(const std::vector<std::string>& counts);

class ValidatorProbe {
 public:
  ValidatorProbe(const InputSpec& spec, SearchState& state)
      : spec_(spec), state_(state), validation_(spec, state.context().stop) {}

  // Some validators check only one rule, and leave the rest to the generator. Such a validator
  // would accept nonsense, so it cannot tell the limits. `example` is a valid input.
  bool can_tell_limits(std::string_view example);

  // The layout of these valid inputs, with ranges as wide as the validators allow. It warns
  // if these may not be the limits of the problem.
  std::optional<std::string> widest_format(std::span<const std::string> examples);

  // For each input, whether it is valid.
  std::vector<bool> ask(std::span<const std::string> inputs) { return validation_.accepts(inputs); }

 private:
  // Once the time is used, it accepts nothing, so each range stays as wide as it is by then.
  std::vector<bool> accepts(std::span<const std::string> inputs);

  const InputSpec& spec_;
  SearchState& state_;
  Validation validation_;
  std::optional<double> began_;
  bool ran_out_of_time_ = false;
};

}  // namespace refute
