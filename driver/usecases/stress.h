#pragma once

#include "driver/usecases/use_case.h"

namespace refute {

// Judges the saved cases and the samples, then searches, and shrinks the first failure.
Result stress(const Problem& problem, const Program& solution, const RunOptions& options,
              const RunContext& context);

// Shrinks and explains a failure that `find_failure` gave, and adds it to the result. A guess
// stays a guess.
void add_failure(const Problem& problem, const Program& solution, const Failure& failure,
                 const RunOptions& options, const RunContext& context, Result& result);

// Searches for an input on which a built-in problem's two solvers disagree.
Result compare_solvers(const Problem& problem, const RunOptions& options,
                       const RunContext& context);

// The steps of `stress` before shrinking, for use cases that build on it. It returns the worst
// failure, which may be only a guess, and adds the rest to `result`. Throws Error.
std::optional<Failure> find_failure(const Problem& problem, const Program& solution,
                                    const RunOptions& options, const RunContext& context,
                                    Result& result);

}  // namespace refute
