// Saved cases of another reference: it was edited, or the folder now holds another problem.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "driver/core/problem.h"

namespace refute {

// Those of the cases that show that the problem is still the same. All of them are valid inputs.
std::vector<Sample> cases_of_same_problem(const Problem& problem, std::span<const Sample> cases,
                                          const std::stop_token& stop);

}  // namespace refute
