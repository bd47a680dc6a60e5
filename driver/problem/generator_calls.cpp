#include "driver/problem/generator_calls.h"

#include <map>
#include <set>

#include "driver/problem/sources.h"

namespace refute {
namespace {

constexpr std::size_t kGeneratorsTried = 3;
constexpr std::size_t kCallsOfEach = 2;
constexpr std::size_t kLargestSearchedTest = 64 << 10;

class BoundRunner : public Runner {
 public:
  BoundRunner(std::unique_ptr<Runner> runner, std::vector<std::string> arguments)
      : runner_(std::move(runner)), arguments_(std::move(arguments)) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    std::vector<Job> bound(jobs.begin(), jobs.end());
    for (Job& job : bound) job.arguments = arguments_;
    return runner_->run(bound, limits);
  }

  const Engine& engine() const override { return runner_->engine(); }

 private:
  std::unique_ptr<Runner> runner_;
  std::vector<std::string> arguments_;
};

}  // namespace

Program with_arguments(Program generator, std::vector<std::string> arguments) {
  generator.make_runner = [open = generator.make_runner, arguments = std::move(arguments)](
                              Isolation isolation, const std::stop_token& stop, Build build) {
    std::unique_ptr<Runner> runner = open(isolation, stop, build);
    return runner ? std::make_unique<BoundRunner>(std::move(runner), arguments) : nullptr;
  };
  return generator;
}

std::vector<GeneratorCall> first_calls(const std::vector<GeneratorCall>& calls) {
  std::map<std::string, std::size_t> taken;
  std::vector<GeneratorCall> first;
  for (const GeneratorCall& call : calls) {
    if (taken.size() == kGeneratorsTried && !taken.contains(call.file.path)) continue;
    if (++taken[call.file.path] <= kCallsOfEach) first.push_back(call);
  }
  return first;
}

std::optional<InputSource> source_from_call(const Program& generator,
                                            std::vector<std::string> arguments,
                                            const std::stop_token& stop) {
  const std::unique_ptr<Runner> runner = generator.open(Isolation::fresh, stop);
  std::set<std::string> inputs;
  arguments.emplace_back();
  for (const char* seed : {"1", "22", "333", "999999937"}) {
    arguments.back() = seed;
    Outcome outcome = runner->run_one({.arguments = arguments}, generator.limits);
    if (!outcome.succeeded() || outcome.output.size() > kLargestSearchedTest) return std::nullopt;
    inputs.insert(std::move(outcome.output));
  }
  if (inputs.size() == 1) return std::nullopt;
  arguments.back() = "{seed}";
  return source_from_generator(generator, std::move(arguments));
}

}  // namespace refute
