#include "driver/counterexample/counterexample.h"

#include <gmock/gmock.h>

#include "driver/cases/saved_cases.h"
#include "gen/infer/infer.h"
#include "tests/format_problem.h"
#include "tests/scratch.h"

namespace refute {
namespace {

const Failure kFirst = {"5\n7 80 3 9 64\n",
                        {.verdict = Verdict::wrong_answer, .expected = "168", .actual = "169"},
                        ValidBy::format,
                        "gen",
                        1};

class Counterexamples : public testing::Test {
 protected:
  Conclusion conclude(const Program& solution, const Failure& failure = kFirst,
                      const RunContext& context = {}) {
    constexpr double kNeverRunsOut = 1e6;
    return make_counterexample(problem, solution, failure, {kNeverRunsOut, 1, scratch.path()},
                               context);
  }

  Scratch scratch;
  Problem problem = format_problem();
};

TEST_F(Counterexamples, AreShrunkToTheMinimumAndSavedBeforeAndAfter) {
  const Counterexample found = conclude(fake_program(sums(ends_large))).counterexample.value();
  EXPECT_EQ(found.input, "2\n1 50\n");
  EXPECT_EQ(found.judgement.expected, "53");
  EXPECT_EQ(found.valid_by, ValidBy::format);
  EXPECT_TRUE(found.shrink_complete);
  EXPECT_EQ(read_file(found.path), found.input);
  const std::vector<Sample> saved = SavedCases(scratch.path(), "fake", "sum").list().cases;
  EXPECT_EQ(read_file(saved.back().input_path), kFirst.input);
}

TEST_F(Counterexamples, NeverComeFromAFastEngineAlone) {
  const Conclusion conclusion = conclude(fake_program(prints("0"), sums(ends_large)));
  EXPECT_EQ(conclusion.counterexample.value().input, "2\n1 50\n");
}

TEST_F(Counterexamples, StayAsGivenWhereNothingCanValidateASmallerInput) {
  problem.inputs = {.learn = [](std::span<const std::string>, const std::stop_token&) {
    return Structure{{outline_loosely}};
  }};
  Failure given = kFirst;
  given.valid_by = ValidBy::given;
  const Conclusion conclusion = conclude(fake_program(sums(ends_large)), given);
  EXPECT_EQ(conclusion.counterexample.value().input, kFirst.input);
  EXPECT_EQ(conclusion.guess.value().valid_by, ValidBy::inferred);
  EXPECT_LT(conclusion.guess->input.size(), kFirst.input.size());
  EXPECT_THAT(conclusion.guess->path, testing::HasSubstr("guess-"));
}

TEST_F(Counterexamples, AreTheBestSoFarAfterAStop) {
  std::stop_source stop;
  problem.inputs.sources.clear();
  const auto stop_at_first_step = [&](std::string_view progress) {
    if (progress.ends_with("tokens")) stop.request_stop();
  };
  const Counterexample found =
      conclude(fake_program(sums(ends_large)), kFirst, {stop.get_token(), {}, stop_at_first_step})
          .counterexample.value();
  EXPECT_FALSE(found.shrink_complete);
  EXPECT_LT(found.input.size(), kFirst.input.size());
  EXPECT_EQ(found.judgement.expected, sums()(found.input).output);
}

TEST_F(Counterexamples, BlameAReferenceThatHasUndefinedBehaviourOnThem) {
  problem.judging.reference = fake_program(sums(), {}, overflows);
  EXPECT_THAT([&] { conclude(fake_program(sums(ends_large))); },
              testing::Throws<Error>(testing::Field(&Error::culprit, Culprit::reference)));
}

TEST_F(Counterexamples, DropASanitizerFindingThatDoesNotRepeat) {
  Failure finding = kFirst;
  finding.judgement = {.verdict = Verdict::undefined};
  const Conclusion conclusion = conclude(fake_program(sums(), {}, sums()), finding);
  EXPECT_FALSE(conclusion.counterexample);
  EXPECT_EQ(conclusion.warnings.at(0).code, "unconfirmed_finding");
}

}  // namespace
}  // namespace refute
