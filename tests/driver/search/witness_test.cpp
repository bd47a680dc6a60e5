#include "driver/search/witness.h"

#include <gtest/gtest.h>

#include "tests/fakes.h"

namespace refute {
namespace {

// Says that each run took `seconds`, and keeps to the limit that it is given.
class SlowRunner : public Runner {
 public:
  SlowRunner(double seconds, int& runs) : seconds_(seconds), runs_(runs) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    runs_ += static_cast<int>(jobs.size());
    Outcome outcome{.output = "1\n"};
    outcome.seconds = std::min(seconds_, limits.seconds);
    if (seconds_ > limits.seconds) outcome.ending = Ending::out_of_time;
    return {jobs.size(), outcome};
  }
  const Engine& engine() const override { return kSpawnEngine; }

 private:
  double seconds_;
  int& runs_;
};

Problem with_slow_reference(double seconds, int& runs) {
  Program reference = fake_program(echo);
  reference.make_runner = [seconds, &runs](Isolation, const std::stop_token&, Build build) {
    return build == Build::ordinary ? std::make_unique<SlowRunner>(seconds, runs) : nullptr;
  };
  return {.judging = {.reference = reference}};
}

TEST(Witness, AcceptsInputsEvenIfTheReferenceIsAlwaysSlow) {
  for (const double seconds : {0.8, 1.5, 9.0}) {
    int runs = 0;
    const Problem problem = with_slow_reference(seconds, runs);
    const std::vector<std::string> samples = {"5\n"};
    EXPECT_TRUE(Witness(problem, problem.judging.reference, samples, {}).accepts("7\n")) << seconds;
  }
}

TEST(Witness, RefusesAnInputThatTakesMuchLongerThanTheSamples) {
  const Behaviour hangs_on_seven = [](std::string_view input) {
    return input.starts_with('7') ? Outcome{.ending = Ending::out_of_time} : Outcome{.output = "1"};
  };
  const Problem problem = {.judging = {.reference = fake_program(hangs_on_seven)}};
  const std::vector<std::string> samples = {"5\n"};
  Witness witness(problem, problem.judging.reference, samples, {});
  EXPECT_TRUE(witness.accepts("6\n"));
  EXPECT_FALSE(witness.accepts("7\n"));
}

TEST(Witness, RunsASlowReferenceOnOneSampleOnly) {
  const auto runs_on = [](const std::vector<std::string>& samples, double seconds) {
    int runs = 0;
    const Problem problem = with_slow_reference(seconds, runs);
    const Witness witness(problem, problem.judging.reference, samples, {});
    return runs;
  };
  EXPECT_EQ(runs_on({"5\n", "6\n", "7\n"}, 0.8), runs_on({"5\n"}, 0.8));
  EXPECT_GT(runs_on({"5\n", "6\n", "7\n"}, 0.01), runs_on({"5\n"}, 0.01));
}

}  // namespace
}  // namespace refute
