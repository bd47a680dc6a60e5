#include "driver/search/examples.h"

#include <fmt/format.h>

#include "driver/core/files.h"
#include "driver/judge/validation.h"
#include "gen/infer/odd_examples.h"

namespace refute {
namespace {

constexpr std::uintmax_t kLargestSampleLearnedFrom = 64 << 10;
constexpr std::size_t kMostSampleBytes = 1 << 20;

}  // namespace

SampleExamples read_sample_examples(const Problem& problem, const std::stop_token& stop) {
  Validation validation(problem.inputs, stop);
  std::vector<std::string> inputs;
  std::vector<std::string> paths;
  for (std::size_t bytes = 0; const Sample& sample : problem.samples) {
    if (bytes > kMostSampleBytes) break;
    // A test with arguments or files of its own says nothing about an input without them.
    if (sample.generator || sample.adapt || !fs::is_regular_file(sample.input_path) ||
        fs::file_size(sample.input_path) > kLargestSampleLearnedFrom)
      continue;
    std::string input = read_file(sample.input_path);
    if (validation.normalize_file(input) || trim_end(input).empty()) continue;
    bytes += inputs.emplace_back(std::move(input)).size();
    paths.push_back(sample.input_path);
  }
  return leave_out_odd_files(inputs, paths);
}

SampleExamples leave_out_odd_files(std::span<const std::string> inputs,
                                   std::span<const std::string> paths) {
  const std::vector<OddExample> odd = find_odd_examples(inputs);
  SampleExamples examples{without(inputs, odd)};
  for (const auto& [position, line] : odd) {
    examples.warnings.push_back(
        {"odd_input",
         fmt::format("The format ignores {}, because its line {} does not fit the layout of the "
                     "other files. Either that file is cut short, or the format is wrong.",
                     paths[position], line)});
  }
  return examples;
}

}  // namespace refute
