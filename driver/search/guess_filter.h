// Decides whether a failure, in a search from the samples, is worth showing as a guess.
#pragma once

#include "driver/judge/judge.h"
#include "driver/search/search_state.h"
#include "driver/search/strategy.h"
#include "driver/search/witness.h"

namespace refute {

// Each thread needs its own.
class GuessFilter {
 public:
  // `judge` runs the solution.
  GuessFilter(const Problem& problem, const Program& solution, Judge& judge, SearchState& state);

  // A failure that only shows the solution's own limit is not allowed, and is noted in the state.
  bool allows(const Observation& failed);

 private:
  std::string_view sign_of_a_limit(const Observation& failed);

  const Program& solution_;
  Judge& judge_;
  SearchState& state_;
  Witness witness_;
};

}  // namespace refute
