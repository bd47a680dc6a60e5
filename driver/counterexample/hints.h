// An output that differs from the expected one may be right too. Only the statement can tell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/core/problem.h"

namespace refute {

// Sentences that name the flags under which the two outputs would match.
std::vector<std::string> hints_on(std::string_view expected, std::string_view actual,
                                  const Comparison& comparison);

// Adds those as notes, and the line of an uncaught exception as the finding.
void add_hints(const Judging& judging, const Program& solution, Counterexample& found);

}  // namespace refute
