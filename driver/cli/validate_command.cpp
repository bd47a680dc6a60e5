#include "driver/cli/commands.h"
#include "driver/judge/validation.h"
#include "driver/problem/package/package.h"
#include "driver/report/printable.h"

namespace refute {

ExitCode validate_command(Workbench& bench) {
  bench.expect_operands(1, SIZE_MAX);
  bench.describe("", {.judging = false, .sources = false});
  bench.compile();
  if (!bench.problem.can_validate()) {
    throw usage_error("there are no rules to check: give --problem, --format or --validator");
  }
  Validation validation(bench.problem);
  ExitCode code = kExitPassed;
  for (const std::string& operand : bench.arguments.operands) {
    const std::vector<Sample> files = samples_in(operand == "-" ? "/dev/stdin" : operand);
    if (files.empty()) throw Error(kExitUsage, Culprit::input, operand + " holds no *.in file");
    for (const Sample& file : files) {
      std::string input = read_file(file.input_path);
      const std::optional<InputError> error = validation.admit(input);
      print(printable(error ? describe(*error, file.input_path) : file.input_path + ": valid") +
            "\n");
      if (error) code = kExitFound;
    }
  }
  return code;
}

}  // namespace refute
