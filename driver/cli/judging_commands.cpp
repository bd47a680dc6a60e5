#include "driver/cli/commands.h"
#include "driver/cli/problem_folders.h"
#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "driver/problem/judge_rules.h"
#include "driver/problem/own_secret.h"
#include "driver/usecases/debug_run.h"
#include "driver/usecases/several_solutions.h"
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
    std::string message =
        "there is no reference to compare with, and nothing to make inputs from. Put brute.cpp and "
        "gen.py beside the solution, name them with --brute and --gen, or name the problem with "
        "--problem.";
    for (const Warning& warning : files.warnings) message += "\n" + warning.message;
    throw usage_error(message);
  }
}

}  // namespace

Result run_command(CommandContext& command) {
  if (names_folder(command.arguments())) return for_problem_folders(command);
  if (const auto inputs = split_operands(command.arguments()).inputs; !inputs.empty()) {
    throw usage_error(fmt::format(
        "refute did not expect '{}', which is not a program. To judge an input, use refute test.",
        inputs.front()));
  }
  const ProblemDescription description = describe_solutions(command.arguments(), {});
  check_roles(description);
  const std::string& new_tests = command.arguments().add_tests;
  if (!new_tests.empty() && (description.solution || !description.is_package)) {
    throw usage_error(
        "--add-tests is for a package's own submissions. Give --problem DIR, and no solution.");
  }
  auto [problem, solutions] = command.compile(description);
  add_seeds_if_needed(problem);
  if (!solutions.empty())
    return for_solutions(problem, solutions, command.options(), command.run(), stress);
  if (description.built_in != nullptr)
    return compare_solvers(problem, command.options(), command.run());
  std::vector<BuiltSubmission> submissions;
  for (const Submission& submission : description.files.submissions) {
    submissions.push_back({submission.file.path, submission.should_pass,
                           command.prepare(description, submission.file), submission.claimed});
  }
  return stress_submissions(problem, submissions, command.options(), command.run(), new_tests);
}

Result shrink_command(CommandContext& command) {
  const std::size_t count =
      std::max<std::size_t>(split_operands(command.arguments()).solutions.size(), 1) + 1;
  const std::string& input = command.operands(count, count).back();
  const ProblemDescription description = describe_solutions(command.arguments(), {});
  if (!fs::exists(input)) throw Error(kExitUsage, Culprit::input, input + " does not exist");
  const auto [problem, solutions] = command.compile(description);
  return for_solutions(problem, solutions, command.options(), command.run(),
                       [&](auto& judged, auto& solution, auto& options, auto& context) {
                         return shrink_file(judged, solution, input, options, context);
                       });
}

Result test_command(CommandContext& command) {
  command.operands(1, SIZE_MAX);
  if (names_folder(command.arguments())) return for_problem_folders(command);
  const ProblemDescription description =
      describe_solutions(command.arguments(), {.sources = false});
  std::vector<Sample> files;
  for (const std::string& operand : split_operands(command.arguments()).inputs)
    append(files, inputs_named(operand));
  const auto [problem, solutions] = command.compile(description);
  use_package_tests(problem, files);
  return for_solutions(problem, solutions, command.options(), command.run(),
                       [&](auto& judged, auto& solution, auto& options, auto& context) {
                         Result result = test_files(judged, solution, files, options, context);
                         if (command.arguments().shows_output)
                           add_printed(judged, solution, files, context, result);
                         return result;
                       });
}

}  // namespace refute
