#include "driver/cli/commands.h"
#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "driver/problem/load.h"
#include "driver/problem/package/package.h"
#include "driver/usecases/stress.h"
#include "driver/usecases/submissions.h"
#include "driver/usecases/test_files.h"

namespace refute {
namespace {

// These mistakes can be seen before anything is compiled.
void check_roles(const ProblemDescription& description) {
  const ProblemFiles& files = description.files;
  if (description.built_in != nullptr) {
    if (description.solution || description.flags.brute.empty()) return;
    throw usage_error("name a solution. Without one, a built-in problem uses its own two solvers.");
  }
  if (!description.solution && !description.is_package) {
    throw usage_error("name a solution, as in: refute sol.cpp --brute brute.cpp --gen gen.py");
  }
  if (!description.solution && files.submissions.empty()) {
    throw usage_error(description.flags.problem +
                      " has no submissions of its own. Name a solution.");
  }
  const bool has_judge = !files.references.empty() || files.checker || files.interactor;
  const bool generates = !files.generators.empty() || files.format;
  if (!has_judge && !generates && files.samples.empty() && files.validators.empty()) {
    throw usage_error(
        "there is no reference to compare with, and nothing to make inputs from. Put brute.cpp and "
        "gen.py beside the solution, name them with --brute and --gen, or name the problem with "
        "--problem.");
  }
}

}  // namespace

std::vector<Sample> inputs_named(const std::string& operand) {
  std::vector<Sample> files = samples_in(operand);
  if (files.empty()) throw Error(kExitUsage, Culprit::input, operand + " holds no *.in file");
  return files;
}

Result run_command(CommandContext& command) {
  const std::vector<std::string>& operands = command.operands(0, 1);
  const ProblemDescription description =
      describe_problem(command.arguments().problem, operands.empty() ? "" : operands.front(), {});
  check_roles(description);
  const auto [problem, solution] = command.compile(description);
  if (solution) return stress(problem, solution, command.options(), command.run());
  if (description.built_in != nullptr)
    return compare_solvers(problem, command.options(), command.run());
  std::vector<BuiltSubmission> submissions;
  for (const Submission& submission : description.files.submissions) {
    submissions.push_back(
        {submission.file.path, submission.should_pass,
         prepare_solution(description, submission.file, command.builder(description))});
  }
  return stress_submissions(problem, submissions, command.options(), command.run());
}

Result shrink_command(CommandContext& command) {
  const std::vector<std::string>& operands = command.operands(2, 2);
  const ProblemDescription description =
      describe_problem(command.arguments().problem, operands[0], {});
  const std::string& input = operands[1];
  if (!fs::exists(input)) throw Error(kExitUsage, Culprit::input, input + " does not exist");
  const auto [problem, solution] = command.compile(description);
  return shrink_file(problem, solution, input, command.options(), command.run());
}

Result test_command(CommandContext& command) {
  const std::vector<std::string>& operands = command.operands(1, SIZE_MAX);
  const ProblemDescription description =
      describe_problem(command.arguments().problem, operands.front(), {.sources = false});
  std::vector<Sample> files;
  for (const std::string& operand : std::span(operands).subspan(1))
    append(files, inputs_named(operand));
  const auto [problem, solution] = command.compile(description);
  return test_files(problem, solution, files, command.options(), command.run());
}

}  // namespace refute
