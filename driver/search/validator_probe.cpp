#include "driver/search/validator_probe.h"

#include <cmath>

#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "gen/text.h"

namespace refute {

Warning fixed_counts_warning(const std::vector<std::string>& counts) {
  return {"count_never_changes",
          "refute found no valid input with another value for " + join(counts, ", ") +
              ". Unless the statement fixes it, the format's layout is wrong or a rule is "
              "missing. Correct the format from the statement."};
}

std::vector<Warning> no_limit_warnings(const ProbedFormat& probed) {
  std::vector<Warning> warnings;
  if (!probed.unlimited_sizes.empty()) {
    warnings.push_back(
        {"validator_has_no_limit",
         "The validator has no upper limit for the size " + join(probed.unlimited_sizes, ", ") +
             ", so refute may have gone beyond the statement's limit. Check that limit in the "
             "validator."});
  }
  if (!probed.unlimited_values.empty()) {
    warnings.push_back(
        {"validator_has_no_limit",
         "The validator lets " + join(probed.unlimited_values, ", ") +
             " go on to the end of its type, as one with no limit does. So refute kept to "
             "usual values. If the statement allows more, write a format."});
  }
  return warnings;
}

std::vector<bool> ValidatorProbe::accepts(std::span<const std::string> inputs) {
  ran_out_of_time_ = probing_.seconds() >= most_seconds_;
  return ran_out_of_time_ ? std::vector<bool>(inputs.size()) : ask(inputs);
}

bool ValidatorProbe::can_tell_limits(std::string_view example) {
  if (!spec_.can_validate()) return false;
  const std::string_view text = trim_end(example);
  const std::string all_but_last(text.substr(0, text.find_last_of(" \n") + 1));
  const auto accepts_last = [&](const std::string& word) -> bool {
    return ask(std::vector{all_but_last + word + "\n"}).front();
  };
  if (accepts_last(std::string(trim_end(kNonsenseLine)))) return false;
  return !parse_number<std::int64_t>(text.substr(all_but_last.size())) ||
         !accepts_last(std::string(30, '9')) || find_digit_limit(accepts_last);
}

ProbedLimits ValidatorProbe::probe(std::span<const std::string> examples,
                                   std::optional<double> budget) {
  probing_ = {};
  most_seconds_ =
      budget && !state_.options().must_repeat() ? time_policy::kProbingShare * *budget : HUGE_VAL;
  const std::optional<ProbedFormat> probed =
      probe_format(examples, std::bind_front(&ValidatorProbe::accepts, this));
  if (!probed) return {};
  std::vector<Warning> warnings;
  if (ran_out_of_time_ || validation_.has_given_up()) {
    warnings.push_back(
        {"limits_not_found",
         "The validator was too slow to tell all of its limits, so the statement may allow "
         "much more than refute tried. Raise --budget, or write a format."});
  } else if (!probed->fixed_counts.empty()) {
    warnings.push_back(fixed_counts_warning(probed->fixed_counts));
  } else if (probed->has_unknown_rule) {
    warnings.push_back(
        {"format_too_loose",
         "The validator rejects some inputs of the format that refute learned, because of a rule "
         "that refute did not find. So the limits that it found may be too low. Write a format "
         "with the statement's limits."});
  }
  append(warnings, no_limit_warnings(*probed));
  return {probed, warnings};
}

std::optional<ProbedFormat> ValidatorProbe::widest_format(std::span<const std::string> examples) {
  SharedProbe* shared = state_.options().shared_probe.get();
  if (shared != nullptr && !shared->limits) {
    state_.without_the_clock([&] { shared->limits = probe(examples, shared->whole_budget); });
    shared->seconds_used = probing_.seconds();
  }
  const ProbedLimits limits =
      shared != nullptr ? *shared->limits : probe(examples, state_.options().seconds);
  state_.update([&](SearchFindings& found) { append(found.about_validator, limits.warnings); });
  return limits.format;
}

}  // namespace refute
