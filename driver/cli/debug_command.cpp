#include "driver/cases/sample_input.h"
#include "driver/cli/commands.h"
#include "driver/cli/gdb.h"
#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "driver/problem/load.h"
#include "driver/report/terminal_debug.h"
#include "driver/usecases/debug_run.h"
#include "gen/normalize.h"

namespace refute {
namespace {

const std::vector<std::string> kDebugFlags = {"-g", "-DLOCAL"};

}  // namespace

ExitCode debug_command(CommandContext& command) {
  const std::vector<std::string>& operands = command.operands(1, 2);
  const ProblemDescription description =
      describe_problem(command.arguments().problem, operands.front(), {.sources = false});
  const bool names_input = operands.size() == 2;
  if (names_input && fs::is_directory(operands.back())) {
    throw usage_error(operands.back() + " is a folder. Name one input.");
  }
  Sample sample = names_input ? inputs_named(operands.back()).front() : Sample();

  std::optional<Helper> interactor;
  if (!names_input || description.files.interactor) {
    const auto [problem, solutions] = command.compile(description);
    interactor = problem.judging.interactor;
    if (!names_input)
      sample = input_to_debug(problem, solutions.front(), command.options(), command.run());
  }
  const std::string input = normalize(input_of(sample, command.run().stop), Cleaning::encoding);

  BuildOptions options = command.build_options(description);
  append(options.cxxflags, kDebugFlags);
  options.sanitizers = true;
  const SourceFile& file = *description.solution;
  const ProgramRequest request = {
      .file = file, .limits = limits_for(description, file), .sanitized = true};
  command.clear_progress();
  if (command.arguments().gdb) {
    if (interactor) throw usage_error("--gdb cannot run an interactive problem");
    open_gdb(request, options, input);
    return kExitPassed;
  }

  command.run().progress("compiling with -g -DLOCAL");
  ProgramBuilder builder(options);
  const Program solution = builder.prepare(request).get();
  command.warn(builder.take_warnings());
  Judgement judgement = debug_run(interactor, solution, input, command.run().stop);
  if (sample.answer_path) judgement.expected = read_file(*sample.answer_path);
  command.clear_progress();
  print(terminal_debug_run(sample.input_path, input, judgement, style_of(STDOUT_FILENO)));
  command.warm_cache(builder);
  return is_failure(judgement.verdict) ? kExitFound : kExitPassed;
}

}  // namespace refute
