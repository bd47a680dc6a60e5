#include "driver/search/examples.h"

#include <fmt/format.h>

#include "driver/core/files.h"
#include "driver/judge/validation.h"
#include "gen/infer/odd_examples.h"

namespace refute {
namespace {

constexpr std::uintmax_t kLargestSampleLearnedFrom = 64 << 10;
constexpr std::size_t kMostSampleBytes = 1 << 20;

struct UsableSamples {
  std::vector<std::string> inputs;
  std::vector<std::string> paths;
};

UsableSamples read_usable(const Problem& problem, const std::stop_token& stop) {
  Validation validation(problem.inputs, stop);
  UsableSamples usable;
  for (std::size_t bytes = 0; const Sample& sample : problem.samples) {
    if (bytes > kMostSampleBytes) break;
    // A test with arguments or files of its own says nothing about an input without them.
    if (sample.generator || sample.adapt || !fs::is_regular_file(sample.input_path) ||
        fs::file_size(sample.input_path) > kLargestSampleLearnedFrom)
      continue;
    std::string input = read_file(sample.input_path);
    if (validation.normalize_file(input) || trim_end(input).empty()) continue;
    bytes += usable.inputs.emplace_back(std::move(input)).size();
    usable.paths.push_back(sample.input_path);
  }
  return usable;
}

}  // namespace

std::vector<std::string> examples_from_samples(const Problem& problem,
                                               const std::stop_token& stop) {
  const std::vector<std::string> inputs = read_usable(problem, stop).inputs;
  return without(inputs, find_odd_examples(inputs));
}

std::vector<Warning> warn_of_odd_samples(const Problem& problem, const std::stop_token& stop) {
  const UsableSamples usable = read_usable(problem, stop);
  std::vector<Warning> warnings;
  for (const auto& [position, line] : find_odd_examples(usable.inputs))
    warnings.push_back(odd_input_warning(usable.paths[position], line));
  return warnings;
}

Warning odd_input_warning(const std::string& path, std::size_t line) {
  return {"odd_input",
          fmt::format("The format ignores {}, because its line {} does not fit the layout of the "
                      "other files. Either that file is cut short, or the format is wrong.",
                      path, line)};
}

}  // namespace refute
