#pragma once

#include "driver/search/reference_limits.h"
#include "driver/search/rounds.h"
#include "driver/search/search_state.h"

namespace refute {

// The one loop of every search. Workers take batches from the rounds and judge them, until one
// fails, the budget is spent or no strategy has more. It returns when they have all ended.
void run_workers(const Problem& problem, const Program& solution, Rounds& rounds,
                 SearchState& state, ReferenceLimits& limits);

}  // namespace refute
