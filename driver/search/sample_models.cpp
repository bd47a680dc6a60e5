#include "driver/search/sample_models.h"

#include "driver/core/time_policy.h"

namespace refute {

bool can_search_from_samples(const Problem& problem, const SearchOptions& options) {
  const bool has_witness = problem.judging.can_judge() && !problem.judging.interactor;
  return !options.is_random_only && !problem.has_no_input && !problem.samples.empty() &&
         (has_witness || problem.inputs.can_validate());
}

SampleModels::SampleModels(const Problem& problem, const Program& solution, SearchState& state)
    : problem_(problem),
      solution_(solution),
      state_(state),
      samples_(read_sample_examples(problem, state.context().stop)),
      validator_(problem.inputs, state) {
  const std::vector<std::string>& inputs = samples_.inputs;
  if (inputs.empty()) return;
  if (validator_.can_tell_limits(inputs.front())) {
    format_from_validator_ = validator_.widest_format(inputs);
  } else if (!problem.judging.interactor) {
    state.without_the_clock(
        [&] { witness_.emplace(problem, solution, inputs, state.context().stop); });
    const Literals& literals = witness_of(problem.judging, solution).literals;
    guesser_.emplace(inputs, ReferenceEvidence{std::bind_front(&SampleModels::run_cleanly, this),
                                               std::bind_front(&SampleModels::reading_of, this),
                                               literals.numbers, literals.tested_letters,
                                               std::bind_front(&SampleModels::ends_quickly, this)});
  }
}

bool SampleModels::has_time_to_ask() const {
  const SearchOptions& options = state_.options();
  return options.must_repeat() || !options.seconds ||
         seconds_asking_ < time_policy::kProbingShare * *options.seconds;
}

// When the time is used, the ranges still grow, because each failure is checked anyway.
std::vector<bool> SampleModels::run_cleanly(std::span<const std::string> inputs) {
  std::vector<bool> valid(inputs.size(), true);
  for (std::size_t i = 0; i < inputs.size() && has_time_to_ask(); ++i) {
    const Stopwatch asking;
    valid[i] = validator_.ask(inputs.subspan(i, 1)).front() && witness_->accepts(inputs[i]);
    seconds_asking_ += asking.seconds();
  }
  return valid;
}

// No time may decide anything in a run that repeats.
bool SampleModels::ends_quickly(std::string_view input) {
  return state_.options().must_repeat() || !witness_->is_quick_on_samples() ||
         witness_->ends_quickly(input);
}

Reading SampleModels::reading_of(std::string_view input) {
  if (!has_time_to_ask()) return Reading::unknown;
  const Stopwatch asking;
  const Reading reading = witness_->reading_of(input);
  seconds_asking_ += asking.seconds();
  return reading;
}

SharedModel SampleModels::next() {
  SharedModel model;
  if (const auto probed = std::exchange(format_from_validator_, std::nullopt))
    model = model_of(*probed, problem_, solution_);
  for (std::optional<std::string> text; !model && guesser_ && (text = guesser_->next());) {
    const ValidBy valid_by = problem_.inputs.validity(ValidBy::inferred);
    model = model_of(*text, valid_by, problem_, solution_, samples_.inputs);
  }
  if (model) made_.push_back(model);
  return model;
}

std::size_t SampleModels::most_left() const {
  if (guesser_) return guesser_->most_left();
  return format_from_validator_ ? 1 : 0;
}

std::vector<std::string> SampleModels::formats_assumed_for(std::string_view input) const {
  std::vector<std::string> formats;
  for (const SharedModel& model : made_) {
    formats.push_back(model->text);
    if (!model->format->check(input)) return formats;
  }
  return {};
}

}  // namespace refute
