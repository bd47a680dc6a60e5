// Which strategies a search uses, with which shares, and when each one starts.
#pragma once

#include "driver/search/corpus.h"
#include "driver/search/input_model.h"
#include "driver/search/large_inputs.h"
#include "driver/search/random_cases.h"
#include "driver/search/search_state.h"
#include "driver/search/seen_inputs.h"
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
  const TinyInputs* tiny_inputs() const { return tiny_.get(); }

 private:
  // Most bugs fall to the first few cases, so nothing slow happens before those.
  enum class Stage { first_cases, learning, everything };

  bool has_passed(std::uint64_t cases, double share_of_budget) const;
  void start_format_strategies();
  void start_learning();
  void start_everything();
  void start(std::string_view name, double share, std::unique_ptr<Strategy> strategy);
  void prepare(Candidate& candidate, const InputModel* model, bool skips_repeats) const;

  const Problem& problem_;
  const Program& solution_;
  SearchState& state_;
  const SearchOptions& options_;
  const ReferenceLimits& limits_;
  SharedModel model_;
  Corpus corpus_;
  SeenInputs seen_;
  StrategyMix mix_;
  RandomCases random_;
  std::unique_ptr<TinyInputs> tiny_;
  std::vector<std::unique_ptr<Strategy>> others_;
  const Strategy* mutations_ = nullptr;
  LargeInputs* at_limits_ = nullptr;
  LargeInputs* at_sanitized_limits_ = nullptr;
  std::vector<std::string> examples_;
  std::size_t example_bytes_ = 0;
  Stage stage_ = Stage::first_cases;
  bool is_tracing_ = false;
  std::uint64_t observed_ = 0;
  std::uint64_t counted_ = 0;  // against --cases
  std::uint64_t rounds_ = 0;
};

}  // namespace refute
