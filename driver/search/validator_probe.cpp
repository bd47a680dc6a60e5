#include "driver/search/validator_probe.h"

#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "gen/infer/probe/probe.h"
#include "gen/text.h"

namespace refute {

Warning fixed_counts_warning(const std::vector<std::string>& counts) {
  return {"count_never_changes",
          "refute found no valid input with another value for the count " + join(counts, ", ") +
              ". Unless the statement fixes it, the format's layout is wrong or a rule is "
              "missing. Correct the format from the statement."};
}

std::vector<bool> ValidatorProbe::accepts(std::span<const std::string> inputs) {
  const SearchOptions& options = state_.options();
  if (!began_) began_ = state_.seconds();
  const bool has_time = options.must_repeat() || !options.seconds ||
                        state_.seconds() - *began_ < time_policy::kProbingShare * *options.seconds;
  ran_out_of_time_ = !has_time;
  return has_time ? ask(inputs) : std::vector<bool>(inputs.size());
}

bool ValidatorProbe::can_tell_limits(std::string_view example) {
  if (!spec_.can_validate()) return false;
  const std::string_view text = trim_end(example);
  const std::string all_but_last(text.substr(0, text.find_last_of(" \n") + 1));
  std::vector<std::string> spoiled = {all_but_last + "?\x01?\n"};
  if (parse_number<std::int64_t>(text.substr(all_but_last.size())))
    spoiled.push_back(all_but_last + std::string(30, '9') + "\n");
  return std::ranges::count(ask(spoiled), true) == 0;
}

std::optional<std::string> ValidatorProbe::widest_format(std::span<const std::string> examples) {
  const std::optional<ProbedFormat> probed =
      probe_format(examples, std::bind_front(&ValidatorProbe::accepts, this));
  if (!probed) return std::nullopt;
  state_.update([&](SearchFindings& found) {
    if (ran_out_of_time_ || validation_.has_given_up()) {
      found.about_validator.push_back(
          {"limits_not_found",
           "The validator was too slow to tell all of its limits, so some large inputs were not "
           "tried. Raise --budget, or write a format."});
    } else if (!probed->fixed_counts.empty()) {
      found.about_validator.push_back(fixed_counts_warning(probed->fixed_counts));
    }
    if (!probed->unlimited_sizes.empty()) {
      found.about_validator.push_back(
          {"validator_has_no_limit",
           "The validator has no upper limit for the size " + join(probed->unlimited_sizes, ", ") +
               ", so refute may have gone beyond the statement's limit. Check that limit in the "
               "validator."});
    }
  });
  return probed->text;
}

}  // namespace refute
