#pragma once

#include "driver/cases/file_tests.h"
#include "driver/usecases/use_case.h"

namespace refute {

// Judges the files in fresh processes. With none, it judges the saved cases and the samples.
Result test_files(const Problem& problem, const Program& solution, std::span<const Sample> files,
                  const RunOptions& options, const RunContext& context);

// Shrinks the failing input in a file.
Result shrink_file(const Problem& problem, const Program& solution, const std::string& path,
                   const RunOptions& options, const RunContext& context);

enum class Until { first_failure, last_file };

// Judges the saved cases and then the samples. It returns the worst failure, and adds the rest to
// `result`. Throws Error.
std::optional<Failure> judge_known_cases(const Problem& problem, const Program& solution,
                                         const RunOptions& options, const RunContext& context,
                                         Until until, Result& result);

}  // namespace refute
