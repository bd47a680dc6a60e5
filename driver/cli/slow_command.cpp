#include "driver/cli/commands.h"
#include "driver/core/hash.h"
#include "driver/report/slow_report.h"
#include "driver/search/slow.h"

namespace refute {
namespace {

// In a folder of their own: these are no failures for later runs to replay.
void save(const Workbench& bench, std::string_view kind, MeasuredInput& measured, Result& result) {
  const fs::path path = fs::path(bench.arguments.out) / fs::path(bench.solution.name).stem() /
                        "slow" /
                        fmt::format("{}-{}.in", kind, hex_hash_of(measured.input).substr(0, 6));
  try {
    write_file(path, measured.input);
    measured.path = path;
  } catch (const std::system_error& error) {
    result.warnings.push_back({"not_saved", error.what()});
  }
}

void conclude_tle(Workbench& bench, SlowResult& slow) {
  MeasuredInput& worst = *slow.slowest;
  const Judgement judgement{.verdict = Verdict::time_limit,
                            .reason = worst.ending,
                            .seconds = worst.measurement.seconds,
                            .kilobytes = worst.measurement.kilobytes};
  ConclusionOptions options = bench.conclusion_options();
  options.shrink.reset();
  conclude(bench.problem, bench.solution, {worst.input, judgement, worst.valid_by, worst.origin},
           options, slow.run);
  worst.path = slow.run.counterexample->path;
}

}  // namespace

ExitCode slow_command(Workbench& bench) {
  bench.expect_operands(1, 1);
  bench.describe(bench.arguments.operands[0], {.judging = false});
  if (bench.description.files.interactor)
    throw usage_error("refute slow cannot run an interactive problem");
  bench.compile();
  if (bench.problem.samples.empty()) expect_sources(bench.problem);

  const SearchOptions& search = bench.arguments.search;
  SlowResult slow = find_slowest(bench.problem, bench.solution,
                                 {search.seed, search.seconds, search.cases, bench.progress()});
  bench.finish();
  slow.run.roles = bench.result.roles;
  for (Warning& warning : std::exchange(bench.result.warnings, {}))
    slow.run.warnings.push_back(std::move(warning));
  if (slow.is_tle) conclude_tle(bench, slow);
  if (!slow.is_tle && slow.slowest) save(bench, "slowest", *slow.slowest, slow.run);
  if (slow.crash) save(bench, "crash", *slow.crash, slow.run);
  print(bench.arguments.json ? slow_json_report(slow)
                             : slow_terminal_report(slow, style_of(STDOUT_FILENO)));
  return slow.run.exit_code();
}

}  // namespace refute
