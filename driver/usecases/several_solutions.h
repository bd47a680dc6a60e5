#pragma once

#include <functional>
#include <span>

#include "driver/usecases/use_case.h"

namespace refute {

// A use case for one solution, such as `stress`.
using SolutionJob =
    std::function<Result(const Problem&, const Program&, const RunOptions&, const RunContext&)>;

// Does the job for one solution or more. If the problem can judge answers, each gets its own run
// and an equal share of the budget. Otherwise one run compares them with each other.
Result for_solutions(const Problem& problem, std::span<const Program> solutions,
                     const RunOptions& options, const RunContext& context, const SolutionJob& job);

// The worst of the runs, with all of them in its `runs`.
Result worst_of(std::vector<Result> runs);

}  // namespace refute
