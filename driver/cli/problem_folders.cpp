#include "driver/cli/problem_folders.h"

#include <algorithm>

#include "driver/cli/invocation.h"
#include "driver/compile/language.h"
#include "driver/core/files.h"
#include "driver/usecases/several_solutions.h"

namespace refute {
namespace {

Result perform_for(const std::string& solution, const CommandContext& command) {
  Result result = {.solution = solution};
  record_outcome(result, command.run(), [&] {
    Invocation invocation(arguments_for(command.arguments(), solution), command.run());
    result = invocation.perform();
    invocation.warm_cache();
  });
  return result;
}

}  // namespace

bool names_folder(const Arguments& arguments) {
  return arguments.operands.size() == 1 && fs::is_directory(arguments.operands.front());
}

std::vector<std::string> solutions_under(const Arguments& arguments) {
  const std::string& folder = arguments.operands.front();
  std::vector<std::string> solutions;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) entry.disable_recursion_pending();
    if (path.stem() == "sol" && language_of_file(path.native()) && !entry->is_directory()) {
      solutions.push_back(path.lexically_normal());
    }
  }
  if (solutions.empty()) {
    throw usage_error(fmt::format(
        "there is no sol.cpp, sol.py or other sol.* in or under {0}. Name a solution or, if this "
        "is a package, write --problem {0}",
        folder));
  }
  std::ranges::sort(solutions);
  return solutions;
}

Arguments arguments_for(const Arguments& arguments, const std::string& solution) {
  Arguments own = parse_arguments(arguments.words, solution);
  // Saved cases are kept by the solution's name, which is the same in every folder.
  const fs::path place = fs::path(solution).lexically_relative(
      fs::path(arguments.operands.front()).lexically_normal());
  own.out = fs::path(own.out) / place.parent_path();
  return own;
}

Result for_problem_folders(CommandContext& command) {
  std::vector<Result> runs;
  for (const std::string& solution : solutions_under(command.arguments())) {
    runs.push_back(perform_for(solution, command));
    if (runs.back().interrupted) break;
  }
  return worst_of(std::move(runs));
}

}  // namespace refute
