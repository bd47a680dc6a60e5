// Which strategies a search uses, with which shares, and when each one starts.
#pragma once

#include "driver/search/corpus.h"
#include "driver/search/input_model.h"
#include "driver/search/large_inputs.h"
#include "driver/search/random_cases.h"
#include "driver/search/sample_models.h"
#include "driver/search/search_state.h"
#include "driver/search/seen_inputs.h"
#include "driver/search/slow_case_quota.h"
#include "driver/search/strategy_mix.h"
#include "driver/search/tiny_inputs.h"

namespace refute {

// Its methods are called one at a time.
class SearchPlan {
 public:
  SearchPlan(const Problem& problem, const Program& solution, SearchState& state,
             const ReferenceLimits& limits);

  std::optional<Proposal> propose(std::uint64_t position);
  // It first marks the inputs that were judged before as repeated.
  void observe(Rounds::Round& round);

  const InputModel* model() const { return model_.get(); }
  const RandomCases& random_cases() const { return random_; }
  const TinyInputs* tiny_inputs() const { return tiny_; }
  const std::optional<SampleModels>& sample_models() const { return sample_models_; }
  bool has_next_model() const;

 private:
  // Most bugs fall to the first few cases, so nothing slow happens before those.
  enum class Stage { first_cases, learning, everything, all_tried };

  bool has_used(double share_of_budget) const;
  bool has_passed(std::uint64_t cases, double share_of_budget) const;
  bool guesses_beside_a_generator() const;
  std::pair<double, double> progress() const;
  bool is_next_model_due() const;
  void start_next_model();
  void start_format_strategies();
  void start_learning();
  void start_learning_strategies();
  void start_strategies_at_limits();
  void start_everything();
  Turn turn_at(std::uint64_t position, std::size_t most) const;
  void start_sanitizing_all();
  void restart_mix();
  template <class Kind, class... Arguments>
  Kind& make_strategy(Arguments&&... arguments);
  void prepare(Candidate& candidate, const InputModel* model, bool skips_repeats);
  void reserve_time(Candidate& candidate);
  bool has_quota() const;

  const Problem& problem_;
  const Program& solution_;
  SearchState& state_;
  const SearchOptions& options_;
  const ReferenceLimits& limits_;
  SharedModel model_;
  std::optional<SampleModels> sample_models_;  // if the problem has no sources
  std::uint64_t model_began_at_ = 0;           // in cases
  double began_at_ = 0;                        // in seconds
  double model_ends_at_ = 0;                   // as `progress` counts
  Corpus corpus_;
  SeenInputs seen_;
  SlowCaseQuota quota_;
  StrategyMix mix_;
  RandomCases random_;
  std::vector<std::unique_ptr<Strategy>> others_;
  TinyInputs* tiny_ = nullptr;
  const Strategy* mutations_ = nullptr;
  LargeInputs* timed_shapes_ = nullptr;
  LargeInputs* at_limits_ = nullptr;
  LargeInputs* at_sanitized_limits_ = nullptr;
  std::vector<std::string> examples_;
  std::size_t example_bytes_ = 0;
  Stage stage_ = Stage::first_cases;
  bool is_tracing_ = false;
  std::uint64_t observed_ = 0;
  bool has_judged_ = false;
  std::uint64_t counted_ = 0;  // against --cases
  std::uint64_t rounds_ = 0;
};

}  // namespace refute
