// What the strategies know about a problem's inputs: given, or learned from examples.
#pragma once

#include <memory>

#include "driver/search/options.h"
#include "driver/search/search_state.h"
#include "driver/search/valid_inputs.h"
#include "gen/infer/probe/probe.h"
#include "gen/mutate/mutate.h"

namespace refute {

// It never changes, so a round may keep using it while the search learns a better one.
struct InputModel {
  std::optional<Format> format;  // none for a built-in problem
  std::string text;              // of the format, if it was learned
  Outliner outline;
  std::string_view origin;
  ValidBy valid_by = ValidBy::inferred;  // of an input that is made from it and passes validation
  bool is_exact = false;                 // It was given, not learned.
  Dictionary dictionary;
  std::vector<std::string> rare_inputs;  // valid ones that the format seldom makes
  FieldRanges ranges_of_samples;         // only if the limits are guessed from them

  bool makes_guesses() const { return valid_by == ValidBy::inferred; }
  bool knows_limits() const { return !makes_guesses() && ranges_of_samples.empty(); }
  // Nothing if the input does not fit.
  std::optional<FieldRanges> measure(std::string_view input) const;
  // A rejected candidate if there is no input, or if it does not fit.
  Candidate candidate(std::optional<std::string> input, CaseId id) const;
};

using SharedModel = std::shared_ptr<const InputModel>;

// The largest absolute value, and at least 1.
double magnitude(const ObservedRange& range);

// The values that each field has in those of the inputs that fit the format.
FieldRanges measure_all(const Format& format, std::span<const std::string> inputs);

// From a format or a built-in problem. Null for any other problem.
SharedModel given_model(const Problem& problem, const Program& solution);

// From the text of a learned format. Null if it has a mistake. `samples` are those that a guessed
// format goes beyond.
SharedModel model_of(const std::string& text, ValidBy valid_by, const Problem& problem,
                     const Program& solution, std::span<const std::string> samples = {});
SharedModel model_of(const ProbedFormat& probed, const Problem& problem, const Program& solution);

// From valid inputs and the samples. It asks a validator for the problem's limits, if it can.
// Otherwise it keeps to what the examples show. Null if no format fits.
SharedModel learned_model(const Problem& problem, const Program& solution,
                          std::vector<std::string> examples, SearchState& state);

// The random numbers for one input of a strategy. Other strategies and other shards get others.
Random random_for(const SearchOptions& options, std::string_view strategy, std::uint64_t number);

}  // namespace refute
