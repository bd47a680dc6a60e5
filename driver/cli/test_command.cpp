#include "driver/cli/commands.h"
#include "driver/cli/stress.h"
#include "driver/problem/package/package.h"

namespace refute {

void test_command(Workbench& bench) {
  bench.expect_operands(1, SIZE_MAX);
  const std::vector<std::string>& operands = bench.arguments.operands;
  bench.describe(operands.front(), {.sources = false});
  std::vector<Sample> named;
  for (const std::string& path : std::span(operands).subspan(1)) {
    const std::vector<Sample> found = samples_in(path);
    if (found.empty()) throw Error(kExitUsage, Culprit::input, path + " holds no *.in file");
    named.insert(named.end(), found.begin(), found.end());
  }
  bench.compile();

  Result& result = bench.result;
  FileTests tests(bench.problem, bench.solution, result);
  if (named.empty()) judge_known_cases(bench, tests, true);
  for (const Sample& test : named) {
    bench.progress_line.show("judging " + test.input_path);
    tests.judge(test, false);
  }
  result.cases = result.tests.size() - result.skipped;
  result.distinct = tests.distinct();
  if (result.tests.empty()) {
    throw usage_error("there are no samples or saved cases to judge; name a file or a folder");
  }
  if (result.cases == 0) {
    throw Error(kExitFault, Culprit::reference,
                "no case could be judged: " + result.tests.back().reason);
  }

  if (const std::optional<Failure>& failure = tests.failure()) {
    ConclusionOptions options = bench.conclusion_options();
    options.shrink.reset();
    const bool is_file =
        fs::is_regular_file(failure->origin) && read_file(failure->origin) == failure->input;
    if (is_file) options.saved.reset();
    conclude(bench.problem, bench.solution, *failure, options, result);
  }
}

}  // namespace refute
