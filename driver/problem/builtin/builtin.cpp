#include "driver/problem/builtin/builtin.h"

#include <fmt/core.h>

#include "driver/core/interrupt.h"
#include "driver/core/stopwatch.h"

namespace refute {
namespace {

constexpr double kBatchSeconds = 0.1;

using Solve = std::string (*)(std::string_view input);

class BuiltInRunner : public Runner {
 public:
  BuiltInRunner(const BuiltIn& built_in, Solve solve) : built_in_(built_in), solve_(solve) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& /*limits*/) override {
    throw_if_interrupted();
    std::vector<Outcome> outcomes;
    outcomes.reserve(jobs.size());
    const Stopwatch stopwatch;
    // No times are given: a stall of the machine would pass for a size that is too slow to answer.
    for (const Job& job : jobs) {
      outcomes.push_back(answer(job.input));
      if (stopwatch.seconds() > kBatchSeconds) break;
    }
    return outcomes;
  }

  std::string_view engine() const override { return "built-in"; }

 private:
  Outcome answer(std::string_view input) const {
    const std::optional<InputError> error = built_in_.check(input);
    if (!error) return {.output = solve_(input)};
    return {.code = 1,
            .errors = fmt::format("{}:{}: {}\n", error->line, error->column, error->message)};
  }

  BuiltIn built_in_;
  Solve solve_;
};

class BuiltInSource : public Source {
 public:
  explicit BuiltInSource(const BuiltIn& built_in) : built_in_(built_in) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) override {
    std::vector<std::optional<std::string>> inputs;
    inputs.reserve(draws.size());
    for (const CaseId& draw : draws) {
      Random random(draw.seed, draw.number);
      inputs.emplace_back(built_in_.generate(random, draw.size));
    }
    return inputs;
  }

 private:
  BuiltIn built_in_;
};

Program make_program(const BuiltIn& built_in, std::string_view kind, Solve solve) {
  const RunnerFactory open = [=] { return std::make_unique<BuiltInRunner>(built_in, solve); };
  return {
      .name = fmt::format("the {} {} solver", kind, built_in.name), .fast = open, .fresh = open};
}

}  // namespace

Problem make_problem(const BuiltIn& built_in) {
  const Outliner outline = built_in.outline;
  return {
      .name = std::string(built_in.name),
      .identity = fmt::format("boj-{}", built_in.number),
      .sources = {{.name = fmt::format("the {} generator", built_in.name),
                   .valid_by = ValidBy::validator,
                   .sized = true,
                   .open = [=] { return std::make_unique<BuiltInSource>(built_in); }}},
      .reference = make_program(built_in, "tuned", built_in.solve),
      .naive_reference = make_program(built_in, "naive", built_in.solve_naive),
      .rules = built_in.check,
      .rules_description = fmt::format("every limit of BOJ {} checked", built_in.number),
      .outline = outline,
      .structure = [=](std::span<const std::string>) { return Structure{.outliners = {outline}}; },
      .draw = built_in.draw,
  };
}

}  // namespace refute
