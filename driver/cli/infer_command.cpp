#include "driver/cli/commands.h"
#include "driver/problem/package/package.h"
#include "driver/problem/sources.h"
#include "driver/search/feed.h"
#include "gen/infer/infer.h"

namespace refute {
namespace {

constexpr std::uint64_t kGeneratedExamples = 300;
constexpr std::size_t kExampleBytes = 16 << 20;
constexpr std::uint64_t kCheckedInputs = 200;

std::vector<std::string> gather_examples(const Workbench& bench, bool generates) {
  const Problem& problem = bench.problem;
  std::vector<Sample> files;
  for (const std::string& operand : bench.arguments.operands) {
    for (Sample& file : samples_in(operand)) files.push_back(std::move(file));
  }
  if (bench.arguments.operands.empty() && bench.arguments.problem.generators.empty())
    files = problem.samples;
  std::vector<std::string> examples;
  for (const Sample& file : files) examples.push_back(read_file(file.input_path));
  if (!generates || problem.sources.empty()) return examples;

  Feed feed(problem);
  // The same generator gives the same format, unless a seed is asked for.
  const std::uint64_t seed = bench.arguments.has_seed ? bench.arguments.search.seed : 1;
  for (std::uint64_t number = 1, bytes = 0; number <= kGeneratedExamples && bytes < kExampleBytes;
       ++number) {
    if (std::optional<std::string> input = feed.make_case(numbered_case(seed, number))) {
      bytes += input->size();
      examples.push_back(std::move(*input));
    }
  }
  return examples;
}

void check_against_validators(Workbench& bench, const std::string& text) {
  Problem checked = bench.problem;
  checked.sources = {source_from_format(std::get<Format>(Format::parse(text)), "the format")};
  Feed feed(checked);
  std::uint64_t rejected = 0;
  for (std::uint64_t number = 1; number <= kCheckedInputs; ++number) {
    if (!feed.make_case(numbered_case(1, number))) ++rejected;
  }
  if (rejected == 0) return;
  bench.result.warnings.push_back(
      {"format_too_loose", fmt::format("{} of {} inputs made from this format are rejected: {}",
                                       rejected, kCheckedInputs, feed.obstacle())});
}

}  // namespace

ExitCode infer_command(Workbench& bench) {
  const bool generates =
      bench.arguments.operands.empty() || !bench.arguments.problem.generators.empty();
  bench.describe("", {.judging = false, .sources = generates});
  // The format in this folder may be the very file that the shell has just emptied for the output.
  bench.description.files.format.reset();
  bench.compile();
  const std::vector<std::string> examples = gather_examples(bench, generates);
  if (examples.empty())
    throw usage_error("there is nothing to learn from: name input files, or give --gen");
  const std::optional<std::string> format = infer_format(examples);
  if (!format) {
    throw Error(kExitUsage, Culprit::input,
                "no format fits all of these inputs. Are they all for the same problem?");
  }
  print(*format);
  if (!bench.problem.validators.empty()) check_against_validators(bench, *format);
  return kExitPassed;
}

}  // namespace refute
