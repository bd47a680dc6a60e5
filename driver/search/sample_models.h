// What a search assumes about the inputs, when the samples are all that it has.
#pragma once

#include "driver/search/examples.h"
#include "driver/search/input_model.h"
#include "driver/search/search_state.h"
#include "driver/search/validator_probe.h"
#include "driver/search/witness.h"
#include "gen/infer/guess/guess.h"

namespace refute {

// Whether a search can start from the samples. Something must tell valid inputs from others: a
// validator, or a program that answers them.
bool can_search_from_samples(const Problem& problem, const SearchOptions& options);

// The models to search in turn. A validator that checks the whole input gives the problem's limits,
// and so one model. Otherwise each model goes further beyond the samples than the one before. There
// are none if no layout fits the samples.
class SampleModels {
 public:
  SampleModels(const Problem& problem, const Program& solution, SearchState& state);

  // Null after the last one. This asks the reference, so a model costs no time until it is due.
  SharedModel next();
  // No more models than this will follow.
  std::size_t most_left() const;
  bool is_at_first() const { return made_.size() == 1; }
  // The formats of the models so far, up to the first that allows this input.
  std::vector<std::string> formats_assumed_for(std::string_view input) const;
  const std::vector<Warning>& about_odd_samples() const { return samples_.warnings; }
  bool has_quick_witness() const { return witness_ && witness_->is_quick_on_samples(); }

 private:
  std::vector<bool> run_cleanly(std::span<const std::string> inputs);
  bool ends_quickly(std::string_view input);
  Reading reading_of(std::string_view input);
  bool has_time_to_ask() const;

  const Problem& problem_;
  const Program& solution_;
  SearchState& state_;
  const SampleExamples samples_;
  ValidatorProbe validator_;
  std::optional<ProbedFormat> format_from_validator_;  // until it is used
  std::optional<Witness> witness_;
  std::optional<FormatGuesser> guesser_;
  double seconds_asking_ = 0;
  std::vector<SharedModel> made_;
};

}  // namespace refute
