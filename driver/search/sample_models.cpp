#include "driver/search/sample_models.h"

#include "driver/search/examples.h"
#include "driver/search/validator_probe.h"
#include "driver/search/witness.h"
#include "gen/infer/guess.h"

namespace refute {

bool can_search_from_samples(const Problem& problem, const SearchOptions& options) {
  const bool has_witness = problem.judging.can_judge() && !problem.judging.interactor;
  return !options.is_random_only && !problem.has_no_input && !problem.samples.empty() &&
         (has_witness || problem.inputs.can_validate());
}

std::vector<SharedModel> models_from_samples(const Problem& problem, const Program& solution,
                                             SearchState& state) {
  const std::stop_token& stop = state.context().stop;
  const std::vector<std::string> samples = examples_from_samples(problem, stop);
  if (samples.empty()) return {};
  ValidatorProbe validator(problem.inputs, state);
  std::vector<std::string> formats;
  std::span<const std::string> gone_beyond;
  if (validator.can_tell_limits(samples.front())) {
    if (auto format = validator.widest_format(samples)) formats.push_back(std::move(*format));
  } else if (!problem.judging.interactor) {
    gone_beyond = samples;
    std::optional<Witness> witness;
    state.without_the_clock([&] { witness.emplace(problem, solution, samples, stop); });
    const auto runs_cleanly = [&](std::span<const std::string> inputs) {
      std::vector<bool> valid = validator.accepts(inputs);
      for (std::size_t i = 0; i < inputs.size(); ++i)
        valid[i] = valid[i] && witness->accepts(inputs[i]);
      return valid;
    };
    formats =
        guess_formats(samples, runs_cleanly, std::bind_front(&Witness::reading_of, &*witness));
  }
  std::vector<SharedModel> models;
  for (const std::string& text : formats) {
    if (auto model = model_of(text, problem.inputs.validity(ValidBy::inferred), problem, solution,
                              gone_beyond))
      models.push_back(std::move(model));
  }
  return models;
}

}  // namespace refute
