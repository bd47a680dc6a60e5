#include "driver/search/slow.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "driver/report/slow_report.h"
#include "gen/text.h"
#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

using Numbers = std::vector<std::int64_t>;
using Cost = std::function<double(const Numbers&)>;

// Its time is a function of the input, so that no test here depends on a clock.
class CostedRunner : public Runner {
 public:
  explicit CostedRunner(Cost cost) : cost_(std::move(cost)) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    Numbers numbers;
    std::string_view rest = jobs[0].input;
    while (const auto number = parse_number<std::int64_t>(take_word(rest)))
      numbers.push_back(*number);
    const double seconds = cost_(numbers);
    return {{.ending = seconds > limits.seconds ? Ending::out_of_time : Ending::exited,
             .code = seconds < 0 ? 1 : 0,
             .seconds = std::max(seconds, 0.0),
             .kilobytes = numbers.size()}};
  }
  std::string_view engine() const override { return "spawn"; }

 private:
  Cost cost_;
};

class FormatSource : public Source {
 public:
  FormatSource(Format format, bool sized) : format_(std::move(format)), sized_(sized) {}

  std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) override {
    Random random(draws[0].seed, draws[0].number);
    if (sized_) return {format_.generate(random, draws[0].size).input};
    Numbers values(50);
    std::iota(values.begin(), values.end(), 1);
    random.shuffle(values);
    std::string input = "50\n";
    for (const std::int64_t value : values) input += std::to_string(value) + " ";
    return {input};
  }

 private:
  Format format_;
  bool sized_;
};

enum class Inputs { format, shuffles_and_rules, shuffles };

SlowResult search_with(Inputs inputs, const Cost& cost) {
  const Format format = parsed("n in 1..2000\nn of a in 1..1e9, distinct");
  const bool sized = inputs == Inputs::format;
  Problem problem;
  problem.sources = {{"gen", sized ? ValidBy::format : ValidBy::generator, sized,
                      [&] { return std::make_unique<FormatSource>(format, sized); }}};
  if (inputs != Inputs::shuffles)
    problem.rules = [&](std::string_view input) { return format.check(input); };
  problem.outline = [&](std::string_view input) { return format.outline(input); };
  const RunnerFactory runner = [&] { return std::make_unique<CostedRunner>(cost); };
  return find_slowest(problem, {"sol", runner, runner},
                      {.seed = 1, .budget_seconds = {}, .cases = 150});
}

double slow_when_sorted(const Numbers& input) {
  return std::is_sorted(input.begin() + 1, input.end()) ? 3 : 0.1;
}

TEST(Slow, FindsTheLargestSizeInTheWorstShape) {
  const SlowResult result = search_with(Inputs::format, [](const Numbers& input) {
    return slow_when_sorted(input) * static_cast<double>(input[0]) / 2000;
  });
  EXPECT_TRUE(result.is_tle);
  EXPECT_THAT(result.slowest->input, testing::StartsWith("2000\n"));
  EXPECT_THAT(slow_terminal_report(result, {}),
              testing::ContainsRegex("Time limit exceeded.*3.000 s \\|#{28} "));
}

TEST(Slow, ClimbsOnlyWhereInputsCanBeChecked) {
  EXPECT_TRUE(search_with(Inputs::shuffles_and_rules, slow_when_sorted).is_tle);
  const SlowResult unchecked = search_with(Inputs::shuffles, slow_when_sorted);
  EXPECT_FALSE(unchecked.is_tle);
  EXPECT_EQ(unchecked.run.warnings.at(0).code, "sizes_not_chosen");
}

TEST(Slow, NeverRunsAnInvalidInput) {
  const auto slow_when_equal = [](const Numbers& input) { return input[1] == input[2] ? 3 : 0.1; };
  EXPECT_FALSE(search_with(Inputs::shuffles_and_rules, slow_when_equal).is_tle);
}

TEST(Slow, TakesNoSingleTimeoutOrCrashForATle) {
  int runs = 0;
  const SlowResult result = search_with(Inputs::format, [&](const Numbers&) {
    return ++runs == 3 ? 3 : runs == 9 ? -1 : 0.1;
  });
  EXPECT_FALSE(result.is_tle);
  EXPECT_EQ(result.run.exit_code(), kExitPassed);
  EXPECT_TRUE(result.crash);
  EXPECT_GE(result.curve.size(), 3);
  EXPECT_THAT(slow_json_report(result), testing::HasSubstr("\"result\": \"passed\""));
}

}  // namespace
}  // namespace refute
