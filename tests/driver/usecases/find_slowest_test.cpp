#include "driver/usecases/find_slowest.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "driver/report/slow_report.h"
#include "tests/format_problem.h"

namespace refute {
namespace {

using Cost = std::function<double(const Numbers&)>;

// Its time is a function of the input, so that no test here depends on a clock.
Program costing(const Cost& cost) {
  return fake_program([=](std::string_view input) {
    const Numbers numbers = numbers_in(input);
    const double seconds = cost(numbers);
    return Outcome{.ending = seconds > Limits().seconds ? Ending::out_of_time : Ending::exited,
                   .code = seconds < 0 ? 1 : 0,
                   .seconds = std::max(seconds, 0.0),
                   .kilobytes = numbers.size()};
  });
}

std::string shuffle(const CaseId& id) {
  Numbers values(50);
  std::iota(values.begin(), values.end(), 1);
  Random(id.seed, id.number).shuffle(values);
  std::string input = "50\n";
  for (const std::int64_t value : values) input += std::to_string(value) + " ";
  return input;
}

enum class Inputs { format, shuffles_and_rules, shuffles };

SlowResult search_with(Inputs inputs, const Cost& cost) {
  Problem problem = format_problem("n in 1..2000\nn of a in 1..1e9, distinct");
  if (inputs != Inputs::format) problem.inputs.sources = {fake_source(shuffle)};
  if (inputs == Inputs::shuffles) problem.inputs.rules = {};
  return find_slowest(problem, costing(cost), {{.seed = 1, .cases = 150}}, {});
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

TEST(Slow, ReshapesOnlyWhereInputsCanBeChecked) {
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
