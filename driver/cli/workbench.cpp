#include "driver/cli/workbench.h"

#include <thread>

#include "driver/cli/options_table.h"
#include "driver/core/interrupt.h"
#include "driver/core/strings.h"
#include "driver/problem/assemble.h"

namespace refute {
namespace {

// After a run this long, a few more seconds are hardly noticed.
constexpr double kLongRunSeconds = 9;

std::string as_operand(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

}  // namespace

void Workbench::describe(const std::string& solution_path, Needs needs) {
  result.solution = solution_path;
  description = describe_problem(arguments.problem, solution_path, needs);
}

std::shared_future<Program> Workbench::prepare_solution(const SourceFile& file) {
  const bool sanitized = description.needs.judging && arguments.search.sanitize != Sanitize::off &&
                         !description.files.interactor;
  return toolbox_->prepare({.file = file, .sanitized = sanitized});
}

void Workbench::compile() {
  progress_line.show("compiling");
  toolbox_.emplace(ToolboxOptions{arguments.engine, arguments.problem.cxxflags,
                                  description.files.include_folders,
                                  std::thread::hardware_concurrency()});
  std::shared_future<Program> pending;
  if (description.solution) pending = prepare_solution(*description.solution);
  problem = assemble_problem(description, *toolbox_, result);
  if (description.solution) {
    solution = pending.get();
    problem.limits = limits_for(description, *description.solution);
  }
  progress_line.clear();
}

std::string Workbench::replay_line(const std::string& input_path) const {
  // A wrapper script names itself, since `refute` may not be on the path.
  const char* wrapper = std::getenv("REFUTE_COMMAND");
  std::vector<std::string> words = {wrapper != nullptr ? wrapper : "refute", "test",
                                    as_operand(solution.name), as_operand(input_path)};
  append(words, arguments.problem_words);
  for (std::string& word : words) word = shell_quoted(word);
  return join(words, " ");
}

ConclusionOptions Workbench::conclusion_options() {
  ConclusionOptions options{.saved = saved_cases(), .replay = [this](const std::string& path) {
                              return replay_line(path);
                            }};
  options.vets_reference = arguments.search.sanitize != Sanitize::off;
  if (arguments.shrink_seconds) {
    options.shrink = {*arguments.shrink_seconds, arguments.search.seed, progress()};
  }
  return options;
}

void Workbench::expect_operands(std::size_t least, std::size_t most) const {
  const std::size_t count = arguments.operands.size();
  if (count >= least && count <= most) return;
  const CommandInfo& command =
      *std::ranges::find(command_table(), arguments.command, &CommandInfo::name);
  throw usage_error(fmt::format(
      "{}. Usage: refute {} {}\nFor example: {}",
      count < least ? "a file is missing" : "did not expect '" + arguments.operands[most] + "'",
      command.name, command.operands, command.example));
}

void Workbench::finish() {
  progress_line.clear();
  if (!toolbox_) return;
  for (Warning& warning : toolbox_->warnings()) result.warnings.push_back(std::move(warning));
}

void Workbench::warm_cache() {
  if (!toolbox_ || result.interrupted || interrupt_requested || result.error) return;
  // A person sees the report at once, but a script waits for the exit: it is made to wait only once
  // it has shown that it runs refute again and again.
  const bool eager = isatty(STDOUT_FILENO) != 0 || clock_.seconds() > kLongRunSeconds;
  toolbox_->warm_cache(eager, [this] {
    progress_line.show(
        "precompiling headers, once, so that later runs start sooner (Ctrl-C skips)");
  });
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return;
  if (errno == EPIPE) return;  // whoever was reading has seen enough
  throw Error(kExitFault, Culprit::refute,
              "cannot write to standard output: " + last_system_error());
}

}  // namespace refute
