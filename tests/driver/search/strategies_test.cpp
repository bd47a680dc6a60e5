#include <gmock/gmock.h>

#include "driver/search/biased_cases.h"
#include "driver/search/reference_limits.h"
#include "driver/search/search.h"
#include "gen/infer/infer.h"
#include "tests/format_problem.h"

namespace refute {
namespace {

using testing::HasSubstr;

SearchResult search_cases(const Problem& problem, const Program& solution, std::uint64_t cases,
                          unsigned workers = 1) {
  return search(problem, solution, {.seed = 1, .cases = cases, .workers = workers}, {});
}

// Its generator makes three to five values from 1 to 9.
Problem narrow_problem() {
  const auto generate = [](const CaseId& id) {
    Random random(id.seed, id.number);
    const int count = random.between(3, 5);
    std::string input = std::to_string(count);
    for (int i = 0; i < count; ++i)
      input += (i == 0 ? "\n" : " ") + std::to_string(random.between(1, 9));
    return input + "\n";
  };
  const auto learn = [](std::span<const std::string> examples, const std::stop_token&) {
    return Structure{learn_structure(examples).outliners};
  };
  return {.inputs = {.sources = {fake_source(generate)}, .learn = learn},
          .judging = {.reference = fake_program(sums())}};
}

TEST(TinyInputs, FindAMistakeAtASmallValueOfAWideRangeAtOnce) {
  const Program solution = fake_program(sums([](const Numbers& input) { return input[0] == 4; }));
  const Failure failure =
      search_cases(format_problem("n in 1..1e9"), solution, 1000).failure.value();
  EXPECT_EQ(failure.case_number, 4U);
  EXPECT_EQ(failure.strategy, "tiny");
}

TEST(TinyInputs, EndTheSearchWhenEveryValidInputWasTried) {
  const Problem problem = format_problem("a in 1..30, b in 1..30, a < b");
  const SearchResult all = search(problem, fake_program(sums()), {.seed = 1}, {});
  EXPECT_TRUE(all.stats.value().is_exhaustive);
  EXPECT_EQ(all.distinct, 30U * 29 / 2);
  EXPECT_TRUE(all.warnings.empty());
  EXPECT_FALSE(search_cases(problem, fake_program(sums()), 300).stats.value().is_exhaustive);
  EXPECT_FALSE(
      search(problem, fake_program(sums()), {.shard = {1, 2}}, {}).stats.value().is_exhaustive);
}

TEST(TinyInputs, AreNotCalledExhaustiveIfTheReferenceSkippedOne) {
  Problem problem = format_problem("a in 1..5");
  problem.judging.reference = fake_program([](std::string_view input) {
    return input == "3\n" ? Outcome{.ending = Ending::out_of_time} : sums()(input);
  });
  const InputStats stats = search_cases(problem, fake_program(sums()), 5000).stats.value();
  EXPECT_FALSE(stats.is_exhaustive);
  EXPECT_THAT(stats.covered, testing::Not(HasSubstr("valid")));
}

TEST(BiasedCases, GrowAtOnceIfFewCasesFitTheBudget) {
  const Problem problem = format_problem("n in 1..2000\nn of a in 1..9");
  const SearchOptions options;
  const ReferenceLimits limits;
  const auto most_tokens = [&](bool is_short_of_cases) {
    BiasedCases biased(given_model(problem, fake_program(sums())), options, limits);
    ValidInputs inputs(problem.inputs, {});
    const Proposal proposal =
        biased.propose({.most = 3, .is_short_of_cases = is_short_of_cases}).value();
    std::size_t most = 0;
    for (const Candidate& candidate : proposal.make(inputs, 0, proposal.count))
      most = std::max(most, count_tokens(candidate.input));
    return most;
  };
  EXPECT_EQ(most_tokens(false), 1U + 8);
  EXPECT_EQ(most_tokens(true), 1U + 32);
}

TEST(Repeats, AreNotRunAgainAndEndTheSearch) {
  Problem problem = narrow_problem();
  problem.inputs.sources = {
      fake_source([](const CaseId& id) { return std::to_string(id.number % 36) + "\n"; })};
  std::atomic<int> runs = 0;
  const Program counted =
      fake_program([&](std::string_view input) { return ++runs, sums()(input); }, sums());
  const SearchResult result = search(problem, counted, {.without = {Feature::mutation}}, {});
  EXPECT_EQ(result.distinct, 36U);
  EXPECT_LT(runs, 3000);
}

TEST(Strategies, GiveTheSameResultForAnyNumberOfWorkers) {
  const Problem problem = format_problem("n in 1..30\nn of a in 1..1e9");
  Program solution = fake_program(sums([](const Numbers& input) {
    return input.size() > 5 && input[3] - input[1] == 86'400 && input[2] == input[4] &&
           input[1] > 100'000;
  }));
  solution.literals.numbers = {86'400};
  const Failure alone = search_cases(problem, solution, 60'000).failure.value();
  const InputStats passed = search_cases(problem, fake_program(sums()), 3000).stats.value();
  for (const unsigned workers : {2U, 7U}) {
    const Failure failure = search_cases(problem, solution, 60'000, workers).failure.value();
    EXPECT_EQ(std::pair(failure.case_number, failure.input),
              std::pair(alone.case_number, alone.input));
    const SearchResult result = search_cases(problem, fake_program(sums()), 3000, workers);
    EXPECT_EQ(result.cases, 3000U);
    EXPECT_EQ(result.stats.value().cases_by_strategy, passed.cases_by_strategy);
    EXPECT_EQ(result.stats->distinct_answers, passed.distinct_answers);
  }
}

TEST(Strategies, GiveEachShardOtherInputs) {
  std::array<std::set<std::string>, 2> seen;
  for (const std::uint64_t index : {1, 2}) {
    const Program recorder = fake_program(
        [&](std::string_view input) { return seen.at(index - 1).emplace(input), sums()(input); });
    search(format_problem("n in 5..30\nn of a in 1..1e9"), recorder,
           {.cases = 3000, .shard = {index, 2}}, {});
  }
  const auto shared = std::ranges::count_if(
      seen[0], [&](const std::string& input) { return seen[1].contains(input); });
  EXPECT_GT(seen[0].size(), 1200U);
  EXPECT_LT(shared, 75);  // Inputs such as "all values are 1" come up in both by chance.
}

TEST(Mutation, FollowsARareAnswer) {
  // The answer is how many of the first letters are right. Only the last step goes wrong.
  const auto matched = [](std::string_view input) {
    return std::ranges::mismatch(input, std::string_view("fuzzing")).in1 - input.begin();
  };
  Problem problem = format_problem("s in [a-z]{7}");
  problem.judging.reference = fake_program(
      [=](std::string_view input) { return Outcome{.output = std::to_string(matched(input))}; });
  const Program solution = fake_program([=](std::string_view input) {
    return Outcome{.output = std::to_string(matched(input) % 7)};
  });
  EXPECT_EQ(search_cases(problem, solution, 100'000).failure.value().strategy, "mutation");
}

TEST(LargeInputs, RunWithoutTheReference) {
  Problem problem = format_problem("n in 1..30000\nn of a in 1..1e9");
  problem.judging.reference = fake_program([](std::string_view input) {
    return input.starts_with("30000\n") ? Outcome{.ending = Ending::out_of_time} : sums()(input);
  });
  const Program solution = fake_program([](std::string_view input) {
    return input.starts_with("30000\n") ? Outcome{.code = 1} : sums()(input);
  });
  const Failure failure = search_cases(problem, solution, 200).failure.value();
  EXPECT_EQ(failure.judgement.verdict, Verdict::runtime_error);
  EXPECT_FALSE(failure.judgement.expected);
  EXPECT_FALSE(failure.is_guess());
}

TEST(LargeInputs, AreNoCounterexampleIfTheyMayBreakAPromiseThatOnlyTheReferenceKnows) {
  const Program solution = fake_program([](std::string_view input) {
    return input.size() > 30'000 ? Outcome{.code = 1} : sums()(input);
  });
  for (const bool is_quick : {true, false}) {
    Problem problem = format_problem("n in 1..30000\nn of a in 1..1e9");
    problem.judging.reference = fake_program([=](std::string_view input) {
      if (input.size() > 30'000 && !is_quick) return Outcome{.ending = Ending::out_of_time};
      return input.size() > 30'000 || input.starts_with("2\n") ? Outcome{.code = 77}
                                                               : sums()(input);
    });
    const SearchResult result = search_cases(problem, solution, 200);
    EXPECT_FALSE(result.failure);
    EXPECT_EQ(result.guess.has_value(), !is_quick);
  }
}

TEST(ReferenceLimits, HoldDownOnlyTheFieldThatMakesTheReferenceSlow) {
  Problem problem = format_problem("n in 1..60, k in 1..1e9\nn of a in 1..1e9");
  int slow_runs = 0;
  problem.judging.reference = fake_program([&](std::string_view input) {
    return numbers_in(input)[1] > 1000            ? ++slow_runs,
           Outcome{.ending = Ending::out_of_time} : sums()(input);
  });
  const Program solution = fake_program(
      sums([](const Numbers& input) { return input[0] > 40 && input.back() > 100'000'000; }));
  const SearchResult result = search_cases(problem, solution, 20'000);
  EXPECT_TRUE(result.failure);
  EXPECT_LT(slow_runs, 100);
  EXPECT_THAT(result.warnings.at(0).message, HasSubstr("too slow at k = "));
}

TEST(ReferenceLimits, RiseAgainWhileTheReferenceIsQuick) {
  const auto with_n = [](double n) {
    return FieldRanges{{.name = "n", .least = 1, .most = static_cast<std::int64_t>(n)}};
  };
  ReferenceLimits limits;
  const auto answer = [&](double n, double seconds) {
    const FieldRanges ranges = with_n(n);
    limits.learn_quick(std::array{ReferenceLimits::QuickRun{&ranges, seconds}});
  };
  answer(100, 0);
  limits.learn_trouble({.ranges = with_n(1e6)}, ReferenceLimits::Trouble::slow);
  answer(1e4, 0.2);
  EXPECT_EQ(limits.upper_limits().at("n"), 10'000);
  answer(1e4, 0.001);
  EXPECT_EQ(limits.upper_limits().at("n"), 100'000);
  for (const double n : {1e5, 3e5, 5e5, 5e5}) answer(n, 0.001);
  EXPECT_TRUE(limits.allows(with_n(5e5)));
  EXPECT_FALSE(limits.allows(with_n(1e6)));
}

TEST(ReferenceFaults, DoNotEndTheSearchButCountIfNothingElseIsFound) {
  Problem problem = format_problem("n in 1..30");
  problem.judging.reference = fake_program(
      [](std::string_view input) { return input == "1\n" ? Outcome{.code = 1} : sums()(input); });
  const Program wrong = fake_program(sums([](const Numbers& input) { return input[0] == 9; }));
  EXPECT_EQ(search_cases(problem, wrong, 100).failure.value().input, "9\n");
  EXPECT_THAT(
      [&] { std::rethrow_exception(search_cases(problem, fake_program(sums()), 100).exception); },
      testing::Throws<Error>(testing::Field(&Error::culprit, Culprit::reference)));
}

TEST(NarrowGenerators, AreWidenedAsFarAsTheValidatorAllows) {
  Problem problem = narrow_problem();
  const Format truth = parsed("n in 1..500\nn of a in 1..1e6");
  problem.inputs.validators = {{fake_program(
      [=](std::string_view input) { return Outcome{.code = truth.check(input) ? 3 : 0}; })}};
  const Program solution =
      fake_program(sums([](const Numbers& input) { return input[0] > 100 && input[1] > 900'000; }));
  const Failure failure = search_cases(problem, solution, 2000).failure.value();
  EXPECT_EQ(failure.valid_by, ValidBy::validator);
  EXPECT_FALSE(truth.check(failure.input));
}

TEST(NarrowGenerators, AreNotWidenedByAValidatorThatChecksOnlyAPart) {
  Problem problem = narrow_problem();
  problem.inputs.validators = {{fake_program(
      [](std::string_view input) { return Outcome{.code = input.starts_with('-') ? 3 : 0}; })}};
  const Program solution =
      fake_program(sums([](const Numbers& input) { return input[0] < 3 || input[0] > 5; }));
  const SearchResult result = search_cases(problem, solution, 500);
  EXPECT_FALSE(result.failure || result.guess);
}

TEST(NarrowGenerators, GiveOnlyAGuessWithNoValidator) {
  const Program solution = fake_program(sums([](const Numbers& input) {
    return input[0] == 5 && std::ranges::count(input, input[1]) >= 5 && input[1] == 9;
  }));
  const SearchResult result = search_cases(narrow_problem(), solution, 30'000);
  EXPECT_FALSE(result.failure);
  EXPECT_EQ(result.guess.value().input, "5\n9 9 9 9 9\n");
  EXPECT_EQ(result.guess->valid_by, ValidBy::inferred);
}

}  // namespace
}  // namespace refute
