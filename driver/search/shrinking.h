// Between the shrinker, which knows only outlines, and the programs.
#pragma once

#include "driver/core/problem.h"
#include "driver/core/result.h"
#include "driver/search/failure.h"

namespace refute {

struct ShrinkOptions {
  double seconds = 10;
  std::uint64_t seed = 0;
  Progress progress = [](std::string_view) {};
};

// A confirmed failure, and how it came to be that small.
struct Smaller {
  Failure failure;
  std::vector<ShrinkStep> steps;
  bool complete = false;
  bool needs_earlier_test = false;
};

struct Shrinking {
  Smaller valid;
  std::optional<Smaller> guess;  // smaller still, but nothing can say that it is valid
  Structure structure;
};

// Ctrl-C ends it with the best so far.
Shrinking shrink_failure(const Problem& problem, const Program& solution, const Failure& failure,
                         const ShrinkOptions& options);

}  // namespace refute
