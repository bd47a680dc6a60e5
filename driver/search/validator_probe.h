// Asks the problem's validators for its limits, within a share of the search's budget.
#pragma once

#include "driver/core/stopwatch.h"
#include "driver/judge/validation.h"
#include "driver/search/search_state.h"
#include "gen/infer/probe/probe.h"

namespace refute {

Warning fixed_counts_warning(const std::vector<std::string>& counts);
std::vector<Warning> no_limit_warnings(const ProbedFormat& probed);

struct ProbedLimits {
  std::optional<ProbedFormat> format;
  std::vector<Warning> warnings;
};

// Only the first search asks the validators for the limits, and the later searches reuse them.
struct SharedProbe {
  std::optional<double> whole_budget;
  double seconds_used = 0;
  std::optional<ProbedLimits> limits;
};

class ValidatorProbe {
 public:
  ValidatorProbe(const InputSpec& spec, SearchState& state)
      : spec_(spec), state_(state), validation_(spec, state.context().stop) {}

  // Some validators check only one rule, and leave the rest to the generator. Such a validator
  // would accept nonsense, so it cannot tell the limits. `example` is a valid input.
  bool can_tell_limits(std::string_view example);

  // The layout of these valid inputs, with ranges as wide as the validators allow. It warns
  // if these may not be the limits of the problem.
  std::optional<ProbedFormat> widest_format(std::span<const std::string> examples);

  // For each input, whether it is valid.
  std::vector<bool> ask(std::span<const std::string> inputs) { return validation_.accepts(inputs); }

 private:
  // Once the time is used, it accepts nothing, so each range stays as wide as it is by then.
  std::vector<bool> accepts(std::span<const std::string> inputs);
  ProbedLimits probe(std::span<const std::string> examples, std::optional<double> budget);

  const InputSpec& spec_;
  SearchState& state_;
  Validation validation_;
  Stopwatch probing_;
  double most_seconds_ = 0;
  bool ran_out_of_time_ = false;
};

}  // namespace refute
