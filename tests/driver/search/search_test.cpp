#include "driver/search/search.h"

#include <gmock/gmock.h>

#include <mutex>
#include <numeric>

#include "driver/search/distinct.h"
#include "gen/infer/infer.h"
#include "gen/random.h"
#include "tests/fakes.h"

namespace refute {
namespace {

using Make = std::function<std::string(const CaseId&)>;

Problem problem_from(const Make& make, const Behaviour& reference = echo, bool sized = false) {
  struct Fake : Source {
    std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) override {
      std::vector<std::optional<std::string>> inputs;
      for (const CaseId& draw : draws) inputs.emplace_back(one(draw));
      return inputs;
    }
    Make one;
  };
  const auto open = [=] {
    auto fake = std::make_unique<Fake>();
    fake->one = make;
    return fake;
  };
  return {.sources = {{.sized = sized, .open = open}, {.sized = sized, .open = open}},
          .reference = fake_program(reference),
          .structure = [](std::span<const std::string>) { return Structure{{outline_loosely}}; }};
}

std::string case_number(const CaseId& draw) { return std::to_string(draw.number); }

std::vector<std::string> warnings_of(const Problem& problem, Result& result) {
  EXPECT_FALSE(search(problem, problem.reference, {.cases = 2000}, result));
  std::vector<std::string> codes;
  for (const Warning& warning : result.warnings) codes.push_back(warning.code);
  return codes;
}

TEST(Search, FindsTheSameFirstFailureWithAnyNumberOfWorkers) {
  const Program solution = fake_program([](std::string_view input) {
    return std::stoi(std::string(input)) >= 4322 ? Outcome{.output = "wrong"} : echo(input);
  });
  for (const unsigned workers : {1U, 2U, 7U}) {
    Result result;
    const auto failure =
        search(problem_from(case_number), solution, {.cases = 9000, .workers = workers}, result);
    ASSERT_TRUE(failure);
    EXPECT_EQ(failure->case_number, 4322U);
  }
}

TEST(Search, ShardsCoverExactlyTheUnshardedCases) {
  std::mutex mutex;
  std::vector<int> seen;
  const Program recorder = fake_program(
      [&](std::string_view input) {
        const std::scoped_lock lock(mutex);
        seen.push_back(std::stoi(std::string(input)));
        return echo(input);
      },
      echo);
  for (std::uint64_t index = 1; index <= 3; ++index) {
    Result result;
    search(problem_from(case_number), recorder, {.cases = 1000, .workers = 2, .shard = {index, 3}},
           result);
  }
  std::vector<int> all(1000);
  std::iota(all.begin(), all.end(), 1);
  std::ranges::sort(seen);
  EXPECT_EQ(seen, all);
}

TEST(Search, FindsACrashThatTheSnapshotHides) {
  const Program solution = fake_program(echo, [](std::string_view) { return Outcome{.code = 1}; });
  Result result;
  const auto failure = search(problem_from(case_number), solution, {.cases = 100}, result);
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->judgement.verdict, Verdict::runtime_error);
}

TEST(Search, WarnsOfAHollowRun) {
  using testing::ElementsAre;
  Result sound, same_inputs, same_answers, silent;
  EXPECT_THAT(warnings_of(problem_from(case_number), sound), ElementsAre());
  EXPECT_EQ(sound.distinct, 2000U);
  EXPECT_THAT(warnings_of(problem_from([](const CaseId&) { return "1"; }), same_inputs),
              ElementsAre("few_distinct_inputs"));
  EXPECT_THAT(warnings_of(problem_from(case_number, prints("NO")), same_answers),
              ElementsAre("few_distinct_answers"));
  EXPECT_THAT(warnings_of(problem_from(case_number, prints("")), silent),
              ElementsAre("empty_outputs"));
}

TEST(Search, GivesUpSizesThatTheReferenceCannotAnswer) {
  int too_large = 0;
  const auto reference = [&](std::string_view input) {
    if (std::stoi(std::string(input)) <= 20) return echo(input);
    ++too_large;
    return Outcome{.ending = Ending::out_of_time};
  };
  const auto cap = [](const CaseId& draw) { return std::to_string(draw.size.cap); };
  Result result;
  EXPECT_FALSE(
      search(problem_from(cap, reference, true), fake_program(echo), {.cases = 20000}, result));
  EXPECT_GT(result.skipped, 2000U);
  EXPECT_LT(too_large, 200);
}

TEST(DistinctCount, IsExactForFewAndCloseForMany) {
  DistinctCount distinct;
  for (std::uint64_t i = 0; i < 200'000; ++i) distinct.add(scramble(i / 2 + 1));
  EXPECT_EQ(distinct.count(), 100'000U);
  for (std::uint64_t i = 0; i < 4'000'000; ++i) distinct.add(scramble(i % 2'000'000 + 1));
  EXPECT_NEAR(static_cast<double>(distinct.count()), 2e6, 2e4);
}

}  // namespace
}  // namespace refute
