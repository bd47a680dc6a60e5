#include "driver/cases/saved_cases.h"

#include <gmock/gmock.h>

#include "driver/cases/file_tests.h"
#include "tests/fakes.h"
#include "tests/scratch.h"

namespace refute {
namespace {

using testing::ElementsAre;
using testing::MatchesRegex;

const Judgement kWrong = {.verdict = Verdict::wrong_answer, .expected = "7\n"};

std::vector<std::string> listed_inputs(const SavedCases& saved) {
  std::vector<std::string> inputs;
  for (const Sample& test : saved.list().cases) inputs.push_back(read_file(test.input_path));
  return inputs;
}

TEST(SavedCases, KeepTheExactInputAndItsAnswer) {
  const Scratch scratch;
  const SavedCases saved(scratch.path(), "some/sol.cpp", "a");
  const std::string path = saved.save("1 \r\n", kWrong, false);
  EXPECT_THAT(path, MatchesRegex(".*/sol/wa-[0-9a-f]{6}\\.in"));
  EXPECT_THAT(listed_inputs(saved), ElementsAre("1 \r\n"));
  EXPECT_EQ(read_file(saved.list().cases.at(0).answer_path.value()), "7\n");
  EXPECT_TRUE(is_saved_case(path, "1 \r\n"));
  EXPECT_FALSE(is_saved_case(path, "1\n"));
}

TEST(SavedCases, AreListedSmallestFirstWithoutGuessesOrSlowInputs) {
  const Scratch scratch;
  const SavedCases saved(scratch.path(), "sol.cpp", "a");
  for (const char* input : {"333", "1", "22", "1"}) saved.save(input, kWrong, false);
  saved.save("guess", kWrong, true);
  saved.save_slow("slowest", "slow");
  scratch.write("sol/mine.in", "4444");
  EXPECT_THAT(listed_inputs(saved), ElementsAre("1", "22", "333", "4444"));
}

TEST(SavedCases, OfAnotherProblemAreCountedAndLeftOut) {
  const Scratch scratch;
  SavedCases(scratch.path(), "sol.cpp", "a").save("1", kWrong, false);
  const SavedCases::Listing listing = SavedCases(scratch.path(), "sol.cpp", "b").list();
  EXPECT_TRUE(listing.cases.empty());
  EXPECT_EQ(listing.of_other_problems, 1U);
}

TEST(FileTests, AskTheReferenceAgainAboutASavedCaseButTrustASample) {
  const Scratch scratch;
  const SavedCases saved(scratch.path(), "sol.cpp", "a");
  saved.save("1 2\n", kWrong, false);
  const Problem problem = {.judging = {.reference = fake_program(sums())}};
  FileTests tests(problem, problem.judging.reference, {});
  EXPECT_EQ(tests.judge(saved.list().cases.at(0), false).verdict, Verdict::ok);
  const Sample sample = {scratch.write("1.in", "1 2\r\n"), scratch.write("1.out", "7\r\n")};
  EXPECT_EQ(tests.judge(sample, false).verdict, Verdict::wrong_answer);
  EXPECT_EQ(tests.failure().value().input, "1 2\n");
}

TEST(FileTests, PreferAWrongAnswerToAnEarlierSanitizerFinding) {
  const Scratch scratch;
  const Problem problem = {.judging = {.reference = fake_program(sums())}};
  const Program solution =
      fake_program(sums([](const Numbers& input) { return input[0] == 2; }), {}, overflows);
  FileTests tests(problem, solution, {});
  EXPECT_EQ(tests.judge({scratch.write("1.in", "1\n")}, false).verdict, Verdict::undefined);
  EXPECT_FALSE(tests.has_ordinary_failure());
  tests.judge({scratch.write("2.in", "2\n")}, false);
  tests.judge({scratch.write("3.in", "3\n")}, false);
  EXPECT_EQ(tests.failure().value().input, "2\n");
}

}  // namespace
}  // namespace refute
