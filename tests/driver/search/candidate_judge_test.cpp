#include "driver/search/candidate_judge.h"

#include <gtest/gtest.h>

#include "tests/fakes.h"

namespace refute {
namespace {

// What becomes of an input at the limits, for a solution that repeats it.
std::pair<Check, Verdict> at_the_limits(Program reference, Family family) {
  reference.family = family;
  const Problem problem = {.judging = {.reference = reference}};
  const Program solution = fake_program(echo);
  const SearchOptions options;
  const RunContext context;
  SearchState state(options, context);
  ReferenceLimits limits;
  CandidateJudge judge(problem, solution, state, limits);
  Observation observed = {{.input = "5\n",
                           .valid_by = ValidBy::format,
                           .check = Check::run_only,
                           .is_large = true,
                           .tries_reference = true}};
  observed.result = judge.screen({&observed.candidate, 1}).front();
  judge.conclude(observed, 0, "large");
  return {observed.candidate.check, observed.result.judgement.verdict};
}

Outcome disagree(std::string_view /*input*/) { return {.output = "6\n"}; }
Outcome crash(std::string_view /*input*/) { return {.ending = Ending::signalled, .code = 11}; }
Outcome hang(std::string_view /*input*/) { return {.ending = Ending::out_of_time}; }

TEST(AtTheLimits, AReferenceThatIsKnownNotToOverflowIsBelieved) {
  const std::pair wrong(Check::compare, Verdict::wrong_answer);
  EXPECT_EQ(at_the_limits(fake_program(echo), Family::python),
            std::pair(Check::compare, Verdict::ok));
  EXPECT_EQ(at_the_limits(fake_program(disagree), Family::python), wrong);
  EXPECT_EQ(at_the_limits(fake_program(disagree, {}, disagree), Family::c), wrong);
}

TEST(AtTheLimits, WithAnyOtherReferenceTheInputIsOnlyRun) {
  const std::pair only_run(Check::run_only, Verdict::ok);
  EXPECT_EQ(at_the_limits(fake_program(disagree), Family::jvm), only_run);
  EXPECT_EQ(at_the_limits(fake_program(disagree, {}, hang), Family::c), only_run);
  EXPECT_EQ(at_the_limits(fake_program(disagree, {}, overflows), Family::c), only_run);
  EXPECT_EQ(at_the_limits(fake_program(crash), Family::python), only_run);
  EXPECT_EQ(at_the_limits(fake_program(hang), Family::python), only_run);
}

TEST(OwnInputs, AreNoCounterexamplesIfTheyBreakTheRules) {
  Problem problem = {.judging = {.reference = fake_program(disagree)}};
  problem.inputs.rules = [](std::string_view input) {
    return input == "5\n" ? std::optional(InputError{1, 1, "five"}) : std::nullopt;
  };
  const Program solution = fake_program(crash);
  const SearchOptions options;
  const RunContext context;
  for (const Check check : {Check::compare, Check::run_only}) {
    for (const std::string input : {"5\n", "4\n"}) {
      SearchState state(options, context);
      ReferenceLimits limits;
      CandidateJudge judge(problem, solution, state, limits);
      Observation observed = {{.input = input, .valid_by = ValidBy::format, .check = check}};
      observed.result = judge.screen({&observed.candidate, 1}).front();
      judge.conclude(observed, 0, "random");
      EXPECT_EQ(is_failure(observed.result.judgement.verdict), input == "4\n");
    }
  }
}

}  // namespace
}  // namespace refute
