#include "driver/usecases/stress.h"

#include <gmock/gmock.h>

#include "driver/usecases/submissions.h"
#include "tests/format_problem.h"
#include "tests/scratch.h"

namespace refute {
namespace {

TEST(Stress, CanBeCalledAgainInOneProcess) {
  const Scratch scratch;
  const Problem problem = format_problem();
  const RunOptions options = {{.seed = 1, .cases = 300}, {1e6, 1, scratch.path()}};
  const Result first = stress(problem, fake_program(sums(ends_large)), options, {});
  EXPECT_EQ(first.counterexample.value().input, "2\n1 50\n");

  const Result again = stress(problem, fake_program(sums(ends_large)), options, {});
  EXPECT_EQ(again.counterexample.value().path, first.counterexample->path);
  EXPECT_EQ(again.tests.size(), 1U);  // A saved case fails, so there is no search.
  EXPECT_EQ(again.cases, 0U);

  const Result fixed = stress(problem, fake_program(sums()), options, {});
  EXPECT_EQ(fixed.exit_code(), kExitPassed);
  EXPECT_EQ(fixed.cases, 300U);
  EXPECT_FALSE(fixed.tests.empty());
}

TEST(Stress, StopsThroughItsTokenAndLeavesOtherRunsAlone) {
  std::stop_source stop;
  std::atomic<int> runs = 0;
  const Program solution = fake_program([&](std::string_view input) {
    if (++runs == 100) stop.request_stop();
    return sums()(input);
  });
  const Problem problem = format_problem();
  const Result endless = stress(problem, solution, {{.workers = 3}}, {stop.get_token()});
  EXPECT_EQ(endless.exit_code(), kExitInterrupted);
  EXPECT_GT(endless.cases, 0U);
  EXPECT_EQ(stress(problem, solution, {{.cases = 50}}, {}).exit_code(), kExitPassed);
}

TEST(Stress, PutsAHelpersFaultIntoTheResult) {
  Problem problem = format_problem();
  problem.judging.reference = fake_program([](std::string_view) { return Outcome{.code = 1}; });
  const Result result = stress(problem, fake_program(sums()), {{.cases = 10}}, {});
  EXPECT_EQ(result.error.value().culprit, Culprit::reference);
  EXPECT_EQ(result.exit_code(), kExitFault);
}

TEST(Submissions, AreEachJudgedAgainstWhatTheyClaim) {
  const auto built = [](const Behaviour& behaviour) {
    return std::async(std::launch::deferred, [=] { return fake_program(behaviour); }).share();
  };
  const Result result = stress_submissions(format_problem(),
                                           {{"right", true, built(sums())},
                                            {"caught", false, built(sums(ends_large))},
                                            {"missed", false, built(sums())}},
                                           {{.cases = 200}}, {});
  std::vector<std::optional<Verdict>> verdicts;
  for (const SubmissionResult& submission : result.submissions)
    verdicts.push_back(submission.verdict);
  EXPECT_THAT(verdicts, testing::ElementsAre(Verdict::ok, Verdict::wrong_answer, Verdict::ok));
  EXPECT_EQ(result.exit_code(), kExitFound);
}

}  // namespace
}  // namespace refute
