#include "driver/cli/commands.h"
#include "driver/search/file_tests.h"

namespace refute {

void shrink_command(Workbench& bench) {
  bench.expect_operands(2, 2);
  const std::string& input = bench.arguments.operands[1];
  bench.describe(bench.arguments.operands[0], {});
  if (!fs::exists(input)) throw Error(kExitUsage, Culprit::input, input + " does not exist");
  bench.compile();
  const Problem& problem = bench.problem;
  if (!problem.reference && !problem.checker && !problem.interactor) {
    throw usage_error("shrinking needs a reference for the smaller inputs; name one with --brute");
  }

  FileTests tests(problem, bench.solution, bench.result);
  tests.judge({input}, false);
  if (tests.failure()) {
    conclude(problem, bench.solution, *tests.failure(), bench.conclusion_options(), bench.result);
  } else if (bench.result.skipped > 0) {
    throw Error(kExitFault, Culprit::reference,
                fmt::format("{} cannot be judged: {}. Raise --helper-time-limit.", input,
                            bench.result.tests.back().reason));
  } else {
    bench.result.warnings.push_back({"does_not_fail", "The solution does not fail on " + input +
                                                          ", so there is nothing to shrink."});
  }
}

}  // namespace refute
