#include "driver/cli/commands.h"
#include "driver/core/interrupt.h"
#include "driver/search/feed.h"

namespace refute {
namespace {

constexpr std::uint64_t kRejectionsInARow = 2000;

Error gave_up(const Problem& problem, const Feed& feed, const std::string& what) {
  return {kExitFault, problem.validators.empty() ? Culprit::format : Culprit::validator,
          fmt::format("{} rejected by this rule: {}", what, feed.obstacle())};
}

// Makes the shard's valid cases in order, for as long as `use` wants more.
void for_each_case(const Problem& problem, const SearchOptions& options,
                   const std::function<bool(std::uint64_t number, const std::string&)>& use) {
  Feed feed(problem);
  for (std::uint64_t position = 0, rejected = 0;; ++position) {
    throw_if_interrupted();
    const std::uint64_t number = options.shard.case_at(position);
    // Shards split the same numbers between them; alone, a rejected case is made up for.
    if (options.shard.count > 1 && options.cases && number > *options.cases) return;
    const std::optional<std::string> input = feed.make_case(numbered_case(options.seed, number));
    rejected = input ? 0 : rejected + 1;
    if (rejected == kRejectionsInARow) throw gave_up(problem, feed, "every input is");
    if (input && !use(number, *input)) return;
  }
}

}  // namespace

void expect_sources(const Problem& problem) {
  if (!problem.sources.empty()) return;
  throw usage_error(
      "nothing can make inputs: give --gen, --format, a testlib --validator or --problem");
}

ExitCode gen_command(Workbench& bench) {
  const Arguments& arguments = bench.arguments;
  const SearchOptions& options = arguments.search;
  bench.expect_operands(0, 0);
  if (options.cases && arguments.case_number) throw usage_error("give --case or --cases, not both");
  if (options.cases && !arguments.has_out) throw usage_error("--cases needs --out DIR to write to");
  bench.describe("", {.judging = false});
  bench.compile();
  const Problem& problem = bench.problem;
  expect_sources(problem);
  if (!arguments.has_seed) fmt::print(stderr, "seed {}\n", options.seed);

  if (arguments.case_number) {
    Feed feed(problem);
    const auto input = feed.make_case(numbered_case(options.seed, *arguments.case_number));
    if (!input) throw gave_up(problem, feed, "that case is");
    print(*input);
    return kExitPassed;
  }
  const std::size_t digits = std::to_string(options.cases.value_or(0)).size();
  std::uint64_t written = 0;
  for_each_case(problem, options, [&](std::uint64_t number, const std::string& input) {
    if (!options.cases) {
      print(input);
      return false;
    }
    try {
      write_file(fs::path(arguments.out) / fmt::format("{:0{}}.in", number, digits), input);
    } catch (const std::system_error& error) {
      throw usage_error(error.what());
    }
    return ++written < *options.cases;
  });
  return kExitPassed;
}

}  // namespace refute
