// New tests for the wrong submissions that a package's tests miss.
#pragma once

#include <filesystem>
#include <span>

#include "driver/usecases/use_case.h"

namespace refute {

struct MissedSubmission {
  Program program;
  std::string input;  // It is valid, and the program fails on it.
};

// Writes a few of the inputs, which together catch every one of the submissions, as NAME.in and
// NAME.ans. It replaces no file, and lists the tests in `result`. Throws Error.
void add_tests(const Problem& problem, std::span<const MissedSubmission> missed,
               const std::filesystem::path& folder, const RunContext& context, Result& result);

}  // namespace refute
