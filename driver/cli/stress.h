// The steps that `run` and `test` share.
#pragma once

#include "driver/cli/workbench.h"
#include "driver/search/file_tests.h"

namespace refute {

// Judges the saved cases and then the samples; with `all`, also past the first failure.
void judge_known_cases(Workbench& bench, FileTests& tests, bool all);

// Known cases, then a search. The worst failure of the workbench's solution, if any.
std::optional<Failure> stress(Workbench& bench, const SearchOptions& options,
                              bool checks_reference);

// Stresses each of a package's own submissions.
void stress_submissions(Workbench& bench);

}  // namespace refute
