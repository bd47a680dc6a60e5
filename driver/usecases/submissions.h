#pragma once

#include <future>

#include "driver/usecases/use_case.h"

namespace refute {

struct BuiltSubmission {
  std::string path;
  bool should_pass = true;
  std::shared_future<Program> program;  // It throws Error if the file does not compile.
};

// Stresses each of a package's own submissions. They share the budget.
Result stress_submissions(Problem problem, std::vector<BuiltSubmission> submissions,
                          RunOptions options, const RunContext& context);

}  // namespace refute
