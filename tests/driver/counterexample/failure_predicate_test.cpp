#include "driver/counterexample/failure_predicate.h"

#include <gmock/gmock.h>

#include "tests/format_problem.h"

namespace refute {
namespace {

using testing::ElementsAre;

const Failure kKnown = {"3\n1 2 60\n", {.verdict = Verdict::wrong_answer}};

TEST(FailurePredicate, AcceptsOnlyAValidInputWithTheSameVerdict) {
  const Problem problem = format_problem();
  const Program solution = fake_program([](std::string_view input) {
    return input == "1\n9\n" ? Outcome{.code = 1} : sums(ends_large)(input);
  });
  FailurePredicate predicate(problem, solution, kKnown, {});
  ASSERT_TRUE(predicate.reproduces());
  const std::string candidates[] = {"2\n1 100\n", "2\n1 49\n", "1\n9\n", "2\n1 50\n"};
  EXPECT_THAT(predicate.try_inputs(candidates, {}),
              ElementsAre(Trial::invalid, Trial::passes, Trial::passes, Trial::fails));
  EXPECT_THAT(predicate.try_inputs({&candidates[3], 1}, [](std::string_view) { return false; }),
              ElementsAre(Trial::invalid));
}

TEST(FailurePredicate, RefusesAnInputThatTheReferenceCannotAnswer) {
  Problem problem = format_problem();
  problem.judging.reference = fake_program([](std::string_view input) {
    return input == "2\n1 50\n" ? Outcome{.code = 1} : sums()(input);
  });
  const Program solution = fake_program(sums(ends_large));
  FailurePredicate predicate(problem, solution, kKnown, {});
  const std::string candidate = "2\n1 50\n";
  EXPECT_THAT(predicate.try_inputs({&candidate, 1}, {}), ElementsAre(Trial::invalid));
  EXPECT_FALSE(predicate.confirm(candidate));
}

TEST(FailurePredicate, UsesFreshProcessesIfTheFastEngineHidesTheFailure) {
  const Problem problem = format_problem();
  const Program solution = fake_program(sums(), sums(ends_large));
  FailurePredicate predicate(problem, solution, kKnown, {});
  ASSERT_TRUE(predicate.reproduces());
  const std::string candidate = "2\n1 50\n";
  EXPECT_THAT(predicate.try_inputs({&candidate, 1}, {}), ElementsAre(Trial::fails));
  EXPECT_FALSE(predicate.use_fresh_processes());
}

TEST(FailurePredicate, ConfirmsOnlyWhatAFreshProcessRepeats) {
  const Problem problem = format_problem();
  const Program solution = fake_program(prints("0"), sums(ends_large));
  FailurePredicate predicate(problem, solution, kKnown, {});
  EXPECT_FALSE(predicate.confirm("1\n1\n"));
  EXPECT_EQ(predicate.confirm("2\n1 50\n").value().expected, "53");
}

}  // namespace
}  // namespace refute
