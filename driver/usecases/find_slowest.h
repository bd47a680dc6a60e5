#pragma once

#include "driver/core/slow_result.h"
#include "driver/usecases/use_case.h"

namespace refute {

// Looks for the slowest valid input, and saves it. It needs no reference. It runs one process at a
// time, so that runs do not slow each other down.
SlowResult find_slowest(const Problem& problem, const Program& solution, RunOptions options,
                        const RunContext& context);

}  // namespace refute
