#include "driver/problem/sources.h"

#include <fmt/core.h>

#include "driver/core/strings.h"
#include "driver/judge/ending.h"

namespace refute {
namespace {

constexpr std::uint64_t kSeedModulus = 999'999'937;  // a prime, so that no two cases collide
constexpr std::size_t kBatchBytes = 1 << 20;

class GeneratorSource : public Source {
 public:
  GeneratorSource(Program generator, std::vector<std::string> arguments, Limits limits)
      : generator_(std::move(generator)),
        arguments_(std::move(arguments)),
        limits_(limits),
        runner_(generator_.fast()) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) override {
    std::vector<std::string> seed_lines(draws.size());
    std::vector<Job> jobs(draws.size());
    for (std::size_t i = 0; i < draws.size(); ++i) {
      jobs[i].clock_seed = generator_seed(draws[i]);
      const std::string seed = std::to_string(jobs[i].clock_seed);
      jobs[i].input = seed_lines[i] = seed + "\n";
      for (const std::string& word : arguments_) {
        jobs[i].arguments.push_back(replace_all(word, "{seed}", seed));
      }
    }
    std::vector<std::optional<std::string>> inputs;
    inputs.reserve(draws.size());
    for (Outcome& outcome : runner_->run(jobs, limits_)) {
      if (outcome.succeeded()) {
        inputs.emplace_back(std::move(outcome.output));
        continue;
      }
      if (inputs.empty()) inputs.emplace_back(retry_afresh(jobs.front(), std::move(outcome)));
      break;
    }
    return inputs;
  }

 private:
  // The generator is blamed only for what it does in a fresh process too.
  std::string retry_afresh(const Job& job, Outcome outcome) const {
    if (!outcome.timed_out()) outcome = generator_.fresh()->run_one(job, limits_);
    if (outcome.succeeded()) return std::move(outcome.output);
    throw helper_fault(
        Culprit::generator, generator_,
        fmt::format("{} with seed {} (arguments: {})", describe_ending(outcome, limits_),
                    job.clock_seed, join(job.arguments, " ")),
        outcome.errors);
  }

  Program generator_;
  std::vector<std::string> arguments_;
  Limits limits_;
  std::unique_ptr<Runner> runner_;
};

class FormatSource : public Source {
 public:
  explicit FormatSource(Format format) : format_(std::move(format)) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) override {
    std::vector<std::optional<std::string>> inputs;
    for (std::size_t bytes = 0; inputs.size() < draws.size() && bytes < kBatchBytes;) {
      const CaseId& draw = draws[inputs.size()];
      Random random(draw.seed, draw.number);
      Generated generated = format_.generate(random, draw.size);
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

std::uint64_t generator_seed(const CaseId& draw) {
  Random random(draw.seed);
  const std::uint64_t start = random.below(kSeedModulus);
  const std::uint64_t stride = 1 + random.below(kSeedModulus - 1);
  return 1 + (start + stride * (draw.number % kSeedModulus)) % kSeedModulus;
}

SourceKind source_from_generator(Program generator, std::vector<std::string> arguments,
                                 Limits limits) {
  return {.name = generator.name,
          .open = [=] { return std::make_unique<GeneratorSource>(generator, arguments, limits); }};
}

SourceKind source_from_format(Format format, std::string name) {
  return {.name = std::move(name), .valid_by = ValidBy::format, .sized = true, .open = [=] {
            return std::make_unique<FormatSource>(format);
          }};
}

}  // namespace refute
