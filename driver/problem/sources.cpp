#include "driver/problem/sources.h"

#include <fmt/format.h>

#include "driver/core/strings.h"
#include "driver/judge/ending.h"

namespace refute {
namespace {

constexpr std::uint64_t kSeedModulus = 999'999'937;  // a prime, so that no two cases collide
constexpr std::size_t kBatchBytes = 1 << 20;

class ProgramGenerator : public InputGenerator {
 public:
  ProgramGenerator(Program generator, std::vector<std::string> arguments,
                   const std::stop_token& stop)
      : generator_(std::move(generator)),
        arguments_(std::move(arguments)),
        stop_(stop),
        runner_(generator_.open(Isolation::fast, stop)) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> ids) override {
    std::vector<std::string> seed_lines(ids.size());
    std::vector<Job> jobs(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      jobs[i].clock_seed = generator_seed(ids[i]);
      const std::string seed = std::to_string(jobs[i].clock_seed);
      jobs[i].input = seed_lines[i] = seed + "\n";
      for (const std::string& word : arguments_) {
        jobs[i].arguments.push_back(replace_all(word, "{seed}", seed));
      }
    }
    std::vector<std::optional<std::string>> inputs;
    inputs.reserve(ids.size());
    for (Outcome& outcome : runner_->run(jobs, generator_.limits)) {
      if (outcome.succeeded()) {
        inputs.emplace_back(std::move(outcome.output));
        continue;
      }
      if (inputs.empty()) inputs.emplace_back(retry_fresh(jobs.front(), std::move(outcome)));
      break;
    }
    return inputs;
  }

 private:
  // The generator is blamed only for what it does in a fresh process too.
  std::string retry_fresh(const Job& job, Outcome outcome) const {
    if (!outcome.timed_out())
      outcome = generator_.open(Isolation::fresh, stop_)->run_one(job, generator_.limits);
    if (outcome.succeeded()) return std::move(outcome.output);
    const bool may_lack_arguments = job.arguments.size() <= 1 && !outcome.timed_out();
    throw helper_fault(
        Culprit::generator, generator_,
        fmt::format("{} with seed {} (arguments: {}{})",
                    describe_ending(outcome, generator_.limits), job.clock_seed,
                    join(job.arguments, " "),
                    may_lack_arguments ? "; if it needs others, give them with --gen-args" : ""),
        outcome.errors);
  }

  Program generator_;
  std::vector<std::string> arguments_;
  std::stop_token stop_;
  std::unique_ptr<Runner> runner_;
};

// Whoever asks for one or two inputs at the limits wants the plain ones: large tests with random
// arrays, and then with the highest values.
Bias bias_for(const CaseId& id) {
  if (!id.size.extreme || id.size.cap < kLargestCap || id.number > 2) return {};
  return {.styles = {id.number == 1 ? ValueStyle() : kHighestValues},
          .shares_sums = true,
          .has_largest_tests = true,
          .has_largest_single_values = true};
}

class FormatGenerator : public InputGenerator {
 public:
  explicit FormatGenerator(Format format) : format_(std::move(format)) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> ids) override {
    std::vector<std::optional<std::string>> inputs;
    for (std::size_t bytes = 0; inputs.size() < ids.size() && bytes < kBatchBytes;) {
      const CaseId& id = ids[inputs.size()];
      Random random(id.seed, id.number);
      Generated generated = format_.generate(random, id.size, bias_for(id));
      if (!generated.input) obstacle_ = std::move(generated.obstacle);
      bytes += generated.input ? generated.input->size() : kBatchBytes / 16;
      inputs.push_back(std::move(generated.input));
    }
    return inputs;
  }

  std::string obstacle() const override { return obstacle_; }

 private:
  Format format_;
  std::string obstacle_;
};

}  // namespace

std::uint64_t generator_seed(const CaseId& id) {
  Random random(id.seed);
  const std::uint64_t start = random.below(kSeedModulus);
  const std::uint64_t stride = 1 + random.below(kSeedModulus - 1);
  return 1 + (start + stride * (id.number % kSeedModulus)) % kSeedModulus;
}

InputSource source_from_generator(Program generator, std::vector<std::string> arguments) {
  return {.name = generator.name, .open = [=](const std::stop_token& stop) {
            return std::make_unique<ProgramGenerator>(generator, arguments, stop);
          }};
}

InputSource source_from_format(Format format, std::string name) {
  return {
      .name = std::move(name),
      .valid_by = ValidBy::format,
      .takes_size = true,
      .open = [=](const std::stop_token&) { return std::make_unique<FormatGenerator>(format); }};
}

}  // namespace refute
