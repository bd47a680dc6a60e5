#pragma once

#include "driver/core/failure.h"
#include "driver/core/problem.h"

namespace refute {

// A note that names the lines of the solution which this failing input runs, and which no passing
// input ran. `of_passes` is what the search saw; inputs close to this one are tried as well.
// Nothing if there are no such lines, too many to be a hint, or no way to trace the solution.
std::optional<std::string> note_on_failing_lines(const Problem& problem, const Program& solution,
                                                 const Counterexample& found,
                                                 LineCoverage of_passes,
                                                 const std::stop_token& stop);

}  // namespace refute
