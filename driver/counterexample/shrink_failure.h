// Connects the shrinker, which knows only outlines, to the programs.
#pragma once

#include "driver/core/failure.h"
#include "driver/core/problem.h"
#include "driver/core/run_context.h"

namespace refute {

// A confirmed failure, and how it became that small.
struct ShrunkFailure {
  Failure failure;
  std::vector<ShrinkStep> steps;
  bool complete = false;
  bool needs_earlier_test = false;
};

struct ShrinkResult {
  ShrunkFailure valid;
  std::optional<ShrunkFailure> guess;  // even smaller, but nothing can say that it is valid
  Structure structure;
  std::optional<Error> reference_fault;  // on a smaller input, which was therefore not taken
};

struct ShrinkOptions {
  double seconds = 10;
  std::uint64_t seed = 0;
};

// When it is stopped, it gives the best failure so far.
ShrinkResult shrink_failure(const Problem& problem, const Program& solution, const Failure& failure,
                            const ShrinkOptions& options, const RunContext& context);

}  // namespace refute
