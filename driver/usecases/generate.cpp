#include "driver/usecases/generate.h"

#include <fmt/format.h>

#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"
#include "driver/search/valid_inputs.h"

namespace refute {
namespace {

constexpr std::uint64_t kRejectionsInARow = 2000;
// At the limits, making and checking one input may take seconds.
constexpr double kSecondsOfRejections = 30;

Error rejected_by_rule(const InputSpec& spec, const ValidInputs& inputs, std::string_view what) {
  return {kExitFault, spec.validators.empty() ? Culprit::format : Culprit::validator,
          fmt::format("{} is rejected by this rule: {}", what, inputs.obstacle())};
}

class LargestGenerator : public InputGenerator {
 public:
  explicit LargestGenerator(std::unique_ptr<InputGenerator> any_size)
      : any_size_(std::move(any_size)) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> ids) override {
    const CaseId id = {ids.front().seed, ids.front().number, {kLargestCap, true}};
    return any_size_->make({&id, 1});
  }
  std::string obstacle() const override { return any_size_->obstacle(); }

 private:
  std::unique_ptr<InputGenerator> any_size_;
};

}  // namespace

InputSpec at_the_limits(InputSpec spec) {
  std::erase_if(spec.sources, [](const InputSource& source) { return !source.takes_size; });
  if (spec.sources.empty()) {
    throw usage_error(
        "--largest needs to know the limits. Give --format, a built-in problem, or a testlib "
        "--validator without --gen.");
  }
  for (InputSource& source : spec.sources) {
    source.open = [open = source.open](const std::stop_token& stop) {
      return std::make_unique<LargestGenerator>(open(stop));
    };
  }
  return spec;
}

std::vector<Warning> check_is_large(const Format& format, std::string_view input) {
  constexpr std::size_t kSurelyLargeBytes = 1 << 20;
  if (input.size() > kSurelyLargeBytes) return {};
  std::vector<std::string> sizes;
  for (const ObservedRange& field : format.measure(input).value_or(FieldRanges())) {
    if (!field.is_size || field.lowest == field.highest) continue;
    if (field.most >= *field.highest / 2) return {};
    sizes.push_back(fmt::format("{} is {} of {}", field.name, field.most, *field.highest));
  }
  if (sizes.empty()) return {};
  return {{"largest_not_reached",
           fmt::format("No size comes near to its limit: {}. Either the other rules allow no more, "
                       "or refute found no larger input that keeps them.",
                       join(sizes, ", "))}};
}

std::string generate_case(const InputSpec& spec, std::uint64_t seed, std::uint64_t number,
                          const std::stop_token& stop) {
  ValidInputs inputs(spec, stop);
  std::optional<std::string> input = inputs.make_one(numbered_case(seed, number));
  if (!input) throw rejected_by_rule(spec, inputs, "that case");
  return std::move(*input);
}

void generate_cases(const InputSpec& spec, const SearchOptions& options,
                    const std::stop_token& stop,
                    const std::function<bool(std::uint64_t number, const std::string&)>& use) {
  ValidInputs inputs(spec, stop);
  Stopwatch since_valid;
  for (std::uint64_t position = 0, rejected = 0;; ++position) {
    throw_if_stopped(stop);
    const std::uint64_t number = options.shard.case_at(position);
    // Shards split the same numbers between them. Without shards, a rejected case is replaced.
    if (options.shard.count > 1 && options.cases && number > *options.cases) return;
    const std::optional<std::string> input = inputs.make_one(numbered_case(options.seed, number));
    rejected = input ? 0 : rejected + 1;
    if (rejected == kRejectionsInARow || (!input && since_valid.seconds() > kSecondsOfRejections))
      throw rejected_by_rule(spec, inputs, "every input");
    if (!input) continue;
    if (!use(number, *input)) return;
    since_valid = {};
  }
}

}  // namespace refute
