#include "driver/cases/sample_input.h"

#include "driver/core/files.h"
#include "driver/judge/ending.h"

namespace refute {
namespace {

class FixedOutput : public Runner {
 public:
  explicit FixedOutput(std::string text) : text_(std::move(text)) {}

  std::vector<Outcome> run(std::span<const Job>, const Limits&) override {
    return {{.output = text_}};
  }
  const Engine& engine() const override { return kBuiltInEngine; }

 private:
  std::string text_;
};

}  // namespace

Sample sample_in_memory(std::string name, std::string input) {
  const auto open = [text = std::move(input)](Isolation, const std::stop_token&, Build) {
    return std::make_unique<FixedOutput>(text);
  };
  return {.input_path = std::move(name), .generator = {.make_runner = open}};
}

std::string input_of(const Sample& sample, const std::stop_token& stop) {
  const Program& generator = sample.generator;
  if (!generator) return read_file(sample.input_path);
  Outcome printed = generator.open(Isolation::fresh, stop)->run_one({}, generator.limits);
  if (!printed.succeeded()) {
    throw helper_fault(Culprit::generator, generator, describe_ending(printed, generator.limits),
                       printed.errors);
  }
  return std::move(printed.output);
}

}  // namespace refute
