// What every command works with.
#pragma once

#include "driver/cli/arguments.h"
#include "driver/core/stopwatch.h"
#include "driver/report/progress_line.h"
#include "driver/run/toolbox.h"
#include "driver/search/conclusion.h"

namespace refute {

class Workbench {
 public:
  explicit Workbench(Arguments given) : arguments(std::move(given)) {}

  // Finds the problem's files. `solution` may be empty.
  void describe(const std::string& solution_path, Needs needs);
  // Compiles them, into `problem` and `solution`.
  void compile();
  // Starts compiling one more solution; only after `compile`.
  std::shared_future<Program> prepare_solution(const SourceFile& file);

  Progress progress() {
    return [this](std::string_view text) { progress_line.show(text); };
  }

  SavedCases saved_cases() const { return {arguments.out, solution.name, problem.identity}; }
  // Saving under --out and shrinking, as the flags ask.
  ConclusionOptions conclusion_options();
  std::string replay_line(const std::string& input_path) const;

  // Throws a usage Error unless there are from `least` to `most` operands.
  void expect_operands(std::size_t least, std::size_t most) const;

  // Clears the progress line, and adds the toolbox's warnings to the result.
  void finish();
  // Precompiles headers for the next run; for after the report.
  void warm_cache();

  const Arguments arguments;
  ProgressLine progress_line;
  Result result;
  Description description;

 private:
  Stopwatch clock_;
  std::optional<Toolbox> toolbox_;  // before the programs, which must not outlive it

 public:
  Problem problem;
  Program solution;
};

// Writes to standard output, and throws if that fails.
void print(std::string_view text);

}  // namespace refute
