#include "driver/search/search.h"

#include <gmock/gmock.h>

#include <mutex>
#include <numeric>

#include "driver/search/distinct_count.h"
#include "gen/infer/infer.h"
#include "gen/random.h"
#include "tests/fakes.h"

namespace refute {
namespace {

Problem problem_from(const MakeInput& make, const Behaviour& reference = echo,
                     ValidBy valid_by = ValidBy::generator) {
  const auto learn = [](std::span<const std::string>, const std::stop_token&) {
    return Structure{{outline_loosely}};
  };
  return {.inputs = {.sources = {fake_source(make, valid_by), fake_source(make, valid_by)},
                     .learn = learn},
          .judging = {.reference = fake_program(reference)}};
}

std::string case_number(const CaseId& id) { return std::to_string(id.number); }

std::vector<std::string> warnings_of(const Problem& problem) {
  const SearchResult result =
      search(problem, problem.judging.reference, {.cases = 2000, .is_random_only = true}, {});
  EXPECT_FALSE(result.failure);
  std::vector<std::string> codes;
  for (const Warning& warning : result.warnings) codes.push_back(warning.code);
  return codes;
}

TEST(Search, FindsTheSameFirstFailureWithAnyNumberOfWorkers) {
  const Program solution = fake_program([](std::string_view input) {
    return std::stoi(std::string(input)) >= 4322 ? Outcome{.output = "wrong"} : echo(input);
  });
  for (const unsigned workers : {1U, 2U, 7U}) {
    const auto failure = search(problem_from(case_number), solution,
                                {.cases = 9000, .workers = workers, .is_random_only = true}, {})
                             .failure;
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
    search(problem_from(case_number), recorder,
           {.cases = 1000, .workers = 2, .shard = {index, 3}, .is_random_only = true}, {});
  }
  std::vector<int> all(1000);
  std::iota(all.begin(), all.end(), 1);
  std::ranges::sort(seen);
  EXPECT_EQ(seen, all);
}

TEST(Search, FindsACrashThatTheSnapshotHides) {
  const Program solution = fake_program(echo, [](std::string_view) { return Outcome{.code = 1}; });
  const auto failure = search(problem_from(case_number), solution, {.cases = 100}, {}).failure;
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->judgement.verdict, Verdict::runtime_error);
}

TEST(Search, WarnsOfAWeakPass) {
  using testing::ElementsAre;
  EXPECT_THAT(warnings_of(problem_from(case_number)), ElementsAre());
  EXPECT_EQ(search(problem_from(case_number), fake_program(echo),
                   {.cases = 2000, .is_random_only = true}, {})
                .distinct,
            2000U);
  EXPECT_THAT(warnings_of(problem_from([](const CaseId&) { return "1"; })),
              ElementsAre("few_distinct_inputs"));
  EXPECT_THAT(warnings_of(problem_from(case_number, prints("NO"))),
              ElementsAre("few_distinct_answers"));
  EXPECT_THAT(warnings_of(problem_from(case_number, prints(""))), ElementsAre("empty_outputs"));
}

TEST(Search, GivesUpSizesThatTheReferenceCannotAnswer) {
  int too_large = 0;
  const auto reference = [&](std::string_view input) {
    if (std::stoi(std::string(input)) <= 20) return echo(input);
    ++too_large;
    return Outcome{.ending = Ending::out_of_time};
  };
  const auto cap = [](const CaseId& id) { return std::to_string(id.size.cap); };
  const SearchResult result =
      search(problem_from(cap, reference, ValidBy::format), fake_program(echo),
             {.cases = 20000, .is_random_only = true}, {});
  EXPECT_FALSE(result.failure);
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
