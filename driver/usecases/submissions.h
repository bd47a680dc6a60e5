#pragma once

#include <filesystem>
#include <future>

#include "driver/usecases/use_case.h"

namespace refute {

struct BuiltSubmission {
  std::string path;
  bool should_pass = true;
  std::shared_future<Program> program;  // It throws Error if the file does not compile.
  std::vector<Verdict> claimed;         // as in SubmissionResult
};

// Stresses each of a package's own submissions. They share the budget. If `new_tests` names a
// folder, it gets tests for the wrong submissions that the package's tests miss.
Result stress_submissions(Problem problem, std::vector<BuiltSubmission> submissions,
                          RunOptions options, const RunContext& context,
                          const std::filesystem::path& new_tests = {});

}  // namespace refute
