#include "driver/usecases/learn_format.h"

#include "driver/core/files.h"
#include "driver/problem/sources.h"
#include "driver/search/valid_inputs.h"
#include "gen/infer/infer.h"

namespace refute {
namespace {

constexpr std::uint64_t kGeneratedExamples = 300;
constexpr std::size_t kExampleBytes = 16 << 20;
constexpr std::uint64_t kCheckedInputs = 200;

std::vector<Warning> check_against_validators(InputSpec spec, const std::string& text,
                                              const std::stop_token& stop) {
  if (spec.validators.empty()) return {};
  spec.sources = {source_from_format(std::get<Format>(Format::parse(text)), "the format")};
  ValidInputs inputs(spec, stop);
  std::uint64_t rejected = 0;
  for (std::uint64_t number = 1; number <= kCheckedInputs; ++number) {
    if (!inputs.make_one(numbered_case(1, number))) ++rejected;
  }
  if (rejected == 0) return {};
  return {{"format_too_loose", fmt::format("{} of {} inputs made from this format are rejected: {}",
                                           rejected, kCheckedInputs, inputs.obstacle())}};
}

}  // namespace

LearnedFormat learn_format(const InputSpec& spec, std::span<const Sample> files, std::uint64_t seed,
                           const std::stop_token& stop) {
  std::vector<std::string> examples;
  for (const Sample& file : files) examples.push_back(read_file(file.input_path));
  ValidInputs inputs(spec, stop);
  const std::uint64_t count = spec.sources.empty() ? 0 : kGeneratedExamples;
  for (std::uint64_t number = 1, bytes = 0; number <= count && bytes < kExampleBytes; ++number) {
    if (std::optional<std::string> input = inputs.make_one(numbered_case(seed, number))) {
      bytes += examples.emplace_back(std::move(*input)).size();
    }
  }
  if (examples.empty()) {
    throw usage_error("there is nothing to learn from. Name input files, or give --gen.");
  }
  const std::optional<std::string> format = infer_format(examples);
  if (!format) {
    throw Error(kExitUsage, Culprit::input,
                "no format fits all of these inputs. Are they all for the same problem?");
  }
  return {*format, check_against_validators(spec, *format, stop)};
}

}  // namespace refute
