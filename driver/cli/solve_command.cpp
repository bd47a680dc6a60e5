#include "driver/cli/commands.h"
#include "driver/judge/validation.h"
#include "driver/report/terminal.h"

namespace refute {

ExitCode solve_command(Workbench& bench) {
  const Arguments& arguments = bench.arguments;
  bench.expect_operands(0, 1);
  if (!arguments.problem.problem.empty()) bench.describe("", {.judging = false, .sources = false});
  const BuiltIn* built_in = bench.description.built_in;
  if (built_in == nullptr) {
    throw usage_error(fmt::format("solve answers a built-in problem, as in --problem {}",
                                  built_ins().front().name));
  }
  const bool is_piped = arguments.operands.empty() || arguments.operands.front() == "-";
  const std::string input = read_file(is_piped ? "/dev/stdin" : arguments.operands.front());
  if (const std::optional<InputError> error = built_in->check(input)) {
    throw Error(kExitUsage, Culprit::input,
                describe(*error, is_piped ? "stdin" : arguments.operands.front()));
  }
  if (arguments.trace) {
    const bool as_pictures = arguments.trace_as_pictures.value_or(isatty(STDOUT_FILENO) != 0);
    print(as_pictures ? terminal_frames(built_in->draw(input), style_of(STDOUT_FILENO))
                      : built_in->trace(input));
  }
  print(arguments.naive || arguments.trace ? built_in->solve_naive(input) : built_in->solve(input));
  return kExitPassed;
}

}  // namespace refute
