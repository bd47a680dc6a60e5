#include "gen/shrink/shrink.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "gen/builtin/generators.h"
#include "gen/builtin/outliners.h"
#include "gen/format/format.h"
#include "gen/text.h"

namespace refute {
namespace {

using Numbers = std::vector<std::int64_t>;
using Bug = std::function<bool(const std::string& input)>;

Numbers numbers_in(std::string_view input) {
  Numbers numbers;
  for (auto word = take_word(input); !word.empty(); word = take_word(input)) {
    numbers.push_back(parse_number<std::int64_t>(word).value_or(0));
  }
  return numbers;
}

// A bug that looks at the numbers after the first `skipped`.
Bug on_numbers(std::size_t skipped, const std::function<bool(const Numbers&)>& fails) {
  return [=](const std::string& input) {
    const Numbers numbers = numbers_in(input);
    return fails({numbers.begin() + static_cast<std::ptrdiff_t>(skipped), numbers.end()});
  };
}

Outliner outliner_of(std::string_view format) {
  return [parsed = std::get<Format>(Format::parse(format))](std::string_view input) {
    return parsed.outline(input);
  };
}

// An input is valid if it has an outline. Each call tries at most `batch` candidates.
ShrinkTask task_for(const Outliner& outliner, std::string start, const Bug& bug,
                    std::size_t batch = SIZE_MAX) {
  const auto try_inputs = [=](std::span<const std::string> candidates) {
    std::vector<Trial> trials;
    for (const std::string& input : candidates.first(std::min(batch, candidates.size()))) {
      trials.push_back(!outliner(input) ? Trial::invalid
                       : bug(input)     ? Trial::fails
                                        : Trial::passes);
    }
    return trials;
  };
  return {.starts = {std::move(start)}, .outliners = {outliner}, .try_inputs = try_inputs};
}

std::string minimum(std::string_view format, const std::string& start, const Bug& bug) {
  const Outliner outliner = outliner_of(format);
  EXPECT_TRUE(outliner(start) && bug(start)) << start;
  return shrink(task_for(outliner, start, bug)).input;
}

std::string array_of(const Numbers& values) {
  std::string text = std::to_string(values.size()) + "\n";
  for (const std::int64_t value : values) text += std::to_string(value) + " ";
  text.back() = '\n';
  return text;
}

constexpr std::string_view kArray = "n in 1..200000\nn of a in -1e9..1e9\n";
constexpr std::string_view kTests = "T in 1..100\nrepeat T:\n  n in 1..9\n  n of a in 0..99\n";

const Bug kHasInversion =
    on_numbers(1, [](const Numbers& a) { return !std::ranges::is_sorted(a); });

TEST(IsSmaller, ComparesTokensThenBytesThenValues) {
  const std::vector<std::string> ascending = {"1000\n", ". .\n",  ". #\n",  "1 9\n",  "2 1\n",
                                              "9 -1\n", "9 10\n", "10 1\n", "1 1 1\n"};
  for (std::size_t i = 0; i < ascending.size(); ++i) {
    for (std::size_t j = 0; j < ascending.size(); ++j) {
      EXPECT_EQ(is_smaller(ascending[i], ascending[j]), i < j) << ascending[i] << ascending[j];
    }
  }
}

TEST(Shrink, ChangesACountAndItsElementsTogether) {
  EXPECT_EQ(minimum(kArray, array_of({5, 80, 900, -7000, 12, 44}), kHasInversion), "2\n1 0\n");
}

TEST(Shrink, FindsAThresholdExactly) {
  const Bug bug = on_numbers(1, [](const Numbers& a) { return std::ranges::min(a) <= -123'456; });
  EXPECT_EQ(minimum(kArray, array_of({7, -987'654'321, 3}), bug), "1\n-123456\n");
}

TEST(Shrink, LowersEqualValuesTogether) {
  const Bug bug = on_numbers(1, [](const Numbers& a) {
    return std::ranges::any_of(a, [&](auto x) { return x > 70 && std::ranges::count(a, x) > 2; });
  });
  EXPECT_EQ(minimum(kArray, array_of({4711, 1, 4711, 5, 4711}), bug), "3\n71 71 71\n");
}

TEST(Shrink, KeepsADifference) {
  const Bug bug = on_numbers(1, [](const Numbers& a) { return a.back() - a.front() == 777; });
  EXPECT_EQ(minimum(kArray, array_of({500'000, 3, 500'777}), bug), "2\n0 777\n");
}

TEST(Shrink, GathersASumIntoFewerValues) {
  const Bug bug = on_numbers(
      1, [](const Numbers& a) { return std::accumulate(a.begin(), a.end(), 0L) > INT32_MAX; });
  const std::string least = minimum(kArray, array_of(Numbers(50, 50'000'000)), bug);
  EXPECT_EQ(least, "3\n147483650 999999999 999999999\n");
}

TEST(Shrink, RanksAPermutationAfresh) {
  const Bug bug = on_numbers(1, [](const Numbers& p) {
    return p.size() >= 3 && p.back() < p.front() && p.front() < p[p.size() - 2];
  });
  EXPECT_EQ(
      minimum("n in 1..99\nn of p in 1..n, distinct\n", array_of({5, 2, 7, 1, 6, 8, 3, 9, 4}), bug),
      "3\n2 3 1\n");
}

TEST(Shrink, KeepsAValueWithinTheCountThatBoundsIt) {
  const Bug bug = on_numbers(0, [](const Numbers& all) { return all[0] == all[1] && all[0] > 1; });
  EXPECT_EQ(minimum("n in 1..99, k in 1..n\nn of a in 1..9\n", "7 7\n4 5 6 7 8 9 1\n", bug),
            "2 2\n1 1\n");
}

TEST(Shrink, LowersACountTogetherWithItsParts) {
  EXPECT_EQ(
      minimum("n in 1..5000, m in 0..9\na in 1..n, b in 1..n, a+b = n\ngraph n with m edges",
              "3983 0\n1 3982\n", on_numbers(0, [](const Numbers& all) { return all[0] > 2000; })),
      "2001 0\n1 2000\n");
}

TEST(Shrink, RenumbersIndexes) {
  const Bug bug = on_numbers(0, [](const Numbers& all) {
    const std::int64_t n = all[0];
    return std::any_of(all.begin() + 2 + n, all.end(), [&](auto i) { return all[1 + i] == 4711; });
  });
  constexpr std::string_view kFormat =
      "n in 1..99, q in 1..99\nn of a in 0..1e9\nrepeat q:\n  i in index n\n";
  EXPECT_EQ(minimum(kFormat, "6 3\n9 8 7 6 4711 5\n2\n5\n6\n", bug), "1 1\n4711\n1\n");
}

TEST(Shrink, ContractsATree) {
  const Bug has_fork = on_numbers(1, [](const Numbers& ends) {
    return std::ranges::any_of(ends, [&](auto v) { return std::ranges::count(ends, v) > 2; });
  });
  EXPECT_EQ(minimum("n in 1..99\ntree n\n", "8\n1 2\n2 7\n7 3\n3 4\n7 5\n5 6\n8 6\n", has_fork),
            "4\n1 2\n1 3\n1 4\n");
}

TEST(Shrink, IsolatesTheFailingTest) {
  const Bug bug = [](const std::string& input) { return input.find("42") != std::string::npos; };
  const Shrunk shrunk = shrink(task_for(outliner_of(kTests), "3\n2\n1 2\n3\n7 42 9\n1\n5\n", bug));
  EXPECT_EQ(shrunk.input, "1\n1\n42\n");
  EXPECT_TRUE(shrunk.complete);
  EXPECT_FALSE(shrunk.needs_earlier_test);
}

TEST(Shrink, NoticesAFailureThatNeedsAnEarlierTest) {
  const Bug bug = on_numbers(0, [](const Numbers& all) { return all[0] > 1 && all[2] > 0; });
  const Shrunk shrunk = shrink(task_for(outliner_of(kTests), "3\n2\n8 2\n3\n7 42 9\n1\n5\n", bug));
  EXPECT_EQ(shrunk.input, "2\n1\n1\n1\n0\n");
  EXPECT_TRUE(shrunk.needs_earlier_test);
}

TEST(Shrink, RaisesAValueToMakeRoomForACut) {
  const Bug bug = on_numbers(0, [](const Numbers& all) { return all[0] > 2 || all[1] > 900; });
  EXPECT_EQ(minimum("n in 1..9, k in 1..1000\nn of a in 0..9\n", "4 1\n0 0 0 0\n", bug),
            "1 901\n0\n");
}

TEST(Shrink, ReachesALimitThatOnlyTheValidatorKnows) {
  const Bug bug =
      on_numbers(1, [](const Numbers& a) { return a[0] * std::ssize(a) > 2'999'999'999; });
  ShrinkTask task = task_for(outliner_of(kArray), array_of(Numbers(40, 90'000'000)), bug);
  task.outliners = {outliner_of("n in 1..200000\nn of a in 0..1e18\n")};
  EXPECT_EQ(shrink(task).input, "3\n1000000000 0 0\n");
}

TEST(Shrink, TradesColumnsForRows) {
  const Bug much_cheese =
      on_numbers(2, [](const Numbers& a) { return std::ranges::count(a, 1) >= 9; });
  const std::string edge = "0 0 0 0 0 0 0 0 0 0 0\n";
  const std::string strip = "3 11\n" + edge + "0 1 1 1 1 1 1 1 1 1 0\n" + edge;
  EXPECT_EQ(shrink(task_for(outline_cheese, strip, much_cheese)).input,
            "5 5\n0 0 0 0 0\n0 1 1 1 0\n0 1 1 1 0\n0 1 1 1 0\n0 0 0 0 0\n");
}

TEST(Shrink, TakesASmallerFreshInput) {
  const Bug bug =
      on_numbers(1, [](const Numbers& a) { return a.size() > 3 || a[0] == 31'337'421; });
  ShrinkTask task = task_for(outliner_of(kArray), array_of({1, 2, 3, 4}), bug);
  task.fresh_input = [](std::uint64_t number, Size) {
    return array_of({31'337'400 + int(number)});
  };
  EXPECT_EQ(shrink(task).input, "1\n31337421\n");
}

TEST(Shrink, TidiesAnInputThatIsAlreadyLeast) {
  EXPECT_EQ(minimum(kArray, "2 \r\n1\t 0\r\n\r\n", kHasInversion), "2\n1 0\n");
}

TEST(Shrink, PassesOverAnOutlinerThatDoesNotFit) {
  ShrinkTask task = task_for(outliner_of(kArray), array_of({9, 8, 7}), kHasInversion);
  task.outliners.insert(task.outliners.begin(), outline_cheese);
  EXPECT_EQ(shrink(task).input, "2\n1 0\n");
  task.outliners.pop_back();
  EXPECT_EQ(shrink(task).input, task.starts[0]);
}

TEST(Shrink, GivesTheBestSoFarWhenStopped) {
  ShrinkTask task = task_for(outliner_of(kArray), array_of({9, 8, 7, 6, 5, 4}), kHasInversion);
  std::string first_step;
  task.on_smaller = [&](std::string_view, const std::string& input) { first_step = input; };
  task.should_stop = [&] { return !first_step.empty(); };
  const Shrunk shrunk = shrink(task);
  EXPECT_EQ(shrunk.input, first_step);
  EXPECT_FALSE(shrunk.complete);
}

TEST(Shrink, NeedsFewTriesForALongArray) {
  Numbers values(20'000);
  std::iota(values.begin(), values.end(), 0);
  const Bug bug = on_numbers(1, [](const Numbers& a) {
    return std::ranges::count(a, 4'321) > 0 && std::ranges::count(a, 17'001) > 0;
  });
  const Shrunk shrunk = shrink(task_for(outliner_of(kArray), array_of(values), bug));
  EXPECT_EQ(shrunk.input, "2\n4321 17001\n");
  EXPECT_LT(shrunk.tries, 1000);
}

// Fails on an arbitrary third of the inputs, and on `start`.
Bug erratic(const std::string& start, std::uint64_t seed) {
  return [=](const std::string& input) {
    return input == start || scramble(std::hash<std::string>{}(input) + seed) % 3 == 0;
  };
}

RC_GTEST_PROP(Shrink, StepsAreValidAndSmallerAndNothingIsTriedTwice, (std::uint64_t seed)) {
  Random random(seed);
  const std::string start = generate_heater(random, {.cap = 6});
  const Bug bug = erratic(start, seed);
  std::multiset<std::string> tried;
  ShrinkTask task = task_for(outline_heater, start, [&](const std::string& input) {
    tried.insert(input);
    return bug(input);
  });
  std::string best = start;
  task.on_smaller = [&](std::string_view, const std::string& input) {
    RC_ASSERT(outline_heater(input).has_value() && bug(input) && is_smaller(input, best));
    best = input;
  };
  const Shrunk shrunk = shrink(task);
  RC_ASSERT(shrunk.complete);
  RC_ASSERT(shrunk.input == best);
  RC_ASSERT(std::ranges::adjacent_find(tried) == tried.end());
}

RC_GTEST_PROP(Shrink, TheResultDoesNotDependOnHowMuchOfABatchIsTried, (std::uint64_t seed)) {
  Random random(seed);
  const std::string start = generate_heater(random, {.cap = 5});
  RC_ASSERT(shrink(task_for(outline_heater, start, erratic(start, seed), 1)).input ==
            shrink(task_for(outline_heater, start, erratic(start, seed))).input);
}

}  // namespace
}  // namespace refute
