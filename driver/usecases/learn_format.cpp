#include "driver/usecases/learn_format.h"

#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "driver/problem/sources.h"
#include "driver/search/examples.h"
#include "driver/search/valid_inputs.h"
#include "driver/search/validator_probe.h"
#include "gen/encoding.h"
#include "gen/infer/infer.h"
#include "gen/infer/probe/probe.h"

namespace refute {
namespace {

constexpr std::uint64_t kGeneratedExamples = 300;
constexpr std::size_t kExampleBytes = 16 << 20;
constexpr std::uint64_t kCheckedInputs = 200;

std::optional<std::string> probe_validators(std::span<const std::string> examples,
                                            Validation& validation,
                                            std::vector<Warning>& warnings) {
  const std::optional<ProbedFormat> format =
      probe_format(examples, std::bind_front(&Validation::accepts, &validation));
  if (!format) return std::nullopt;
  if (!format->fixed_counts.empty()) warnings.push_back(fixed_counts_warning(format->fixed_counts));
  append(warnings, no_limit_warnings(*format));
  return "# These limits were found by asking the validator. Compare them with the statement.\n" +
         format->text;
}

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
  std::vector<std::string> texts;
  std::vector<std::string> paths;
  std::string why_none_fits =
      "no format fits all of these inputs. Are they all for the same problem?";
  ValidInputs inputs(spec, stop);
  for (const Sample& file : files) {
    paths.push_back(file.input_path);
    std::string& example = texts.emplace_back(read_file(file.input_path));
    if (const std::optional<InputError> mistake = encoding_mistake(example))
      throw Error(kExitUsage, Culprit::input, describe(*mistake, file.input_path));
    if (trim_end(without_bom(example)).empty()) why_none_fits = file.input_path + " is empty.";
    if (const std::optional<InputError> sign = sign_beyond_formats(example))
      why_none_fits = describe(*sign, file.input_path);
    // The validator is asked about changed copies, so their blanks must be as it wants them.
    inputs.validation().clean_until_valid(example);
  }
  auto [examples, warnings] = leave_out_odd_files(texts, paths);
  const std::uint64_t count = spec.sources.empty() ? 0 : kGeneratedExamples;
  for (std::uint64_t number = 1, bytes = 0; number <= count && bytes < kExampleBytes; ++number) {
    if (std::optional<std::string> input = inputs.make_one(numbered_case(seed, number))) {
      bytes += examples.emplace_back(std::move(*input)).size();
    }
  }
  if (examples.empty()) {
    throw usage_error("there is nothing to learn from. Name input files, or give --gen.");
  }
  const std::optional<std::string> format =
      spec.validators.empty() ? infer_format(examples)
                              : probe_validators(examples, inputs.validation(), warnings);
  if (!format) throw Error(kExitUsage, Culprit::input, why_none_fits);
  const std::vector<Warning> faults = inputs.validation().warnings();
  // The check would meet the same fault again.
  append(warnings, faults.empty() ? check_against_validators(spec, *format, stop) : faults);
  return {*format, warnings};
}

}  // namespace refute
