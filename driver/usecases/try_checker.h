#pragma once

#include "driver/core/problem.h"

namespace refute {

// Gives the checker outputs that cannot be right, for a few of `files` or of the generated inputs.
// Returns a warning if it accepts them all.
std::vector<Warning> try_checker(const Problem& problem, std::span<const Sample> files,
                                 const Program& solution, const std::stop_token& stop);

}  // namespace refute
