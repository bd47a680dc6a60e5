#include "driver/judge/judge.h"

#include <gmock/gmock.h>

#include "driver/judge/compare.h"
#include "driver/judge/finding.h"
#include "driver/judge/validation.h"
#include "tests/fakes.h"
#include "tests/scratch.h"

namespace refute {
namespace {

using testing::HasSubstr;

bool match(std::string_view expected, std::string_view actual, Comparison comparison = {}) {
  return !first_difference(expected, actual, comparison);
}

TEST(Compare, TokensIgnoreEveryBlank) {
  EXPECT_TRUE(match("1 2\n3\n", "\n1\t2 \r\n\r\n3"));
  EXPECT_FALSE(match("1 2", "12"));
  EXPECT_FALSE(match("1", "1 1"));
  EXPECT_FALSE(match("1", ""));
  EXPECT_FALSE(match("YES", "yes"));
  EXPECT_TRUE(match("YES", "yes", {.ignore_case = true}));
}

TEST(Compare, LinesIgnoreOnlyBlanksAtTheirEnds) {
  const Comparison lines = {CompareMode::lines};
  EXPECT_TRUE(match(" *\n* *\n", " * \r\n* *\r\n\r\n", lines));
  EXPECT_FALSE(match(" *\n", "*\n", lines));
  EXPECT_FALSE(match("1 2\n", "1\n2\n", lines));
  EXPECT_FALSE(match("1\n2\n", "1\n\n2\n", lines));
}

TEST(Compare, ExactPointsAtTheInvisibleDifference) {
  const auto difference = first_difference("1\n2\n", "1\n2 \n", {CompareMode::exact});
  ASSERT_TRUE(difference);
  EXPECT_EQ(difference->actual.line, 2U);
  EXPECT_EQ(difference->actual.column, 2U);
  EXPECT_FALSE(match("1\n", "1", {CompareMode::exact}));
}

TEST(Compare, AToleranceIsForRealsOnly) {
  const Comparison close = {.absolute_tolerance = 1e-6, .relative_tolerance = 1e-6};
  EXPECT_TRUE(match("0.333333", "0.333334", close));
  EXPECT_TRUE(match("3", "3.0000001", close));
  EXPECT_TRUE(match("1000000.0", "1.0000005e6", close));
  EXPECT_FALSE(match("0.333333", "0.333335", close));
  EXPECT_FALSE(match("1000000000", "1000000001", close));
  EXPECT_FALSE(match("1.0", "nan", close));
  EXPECT_FALSE(match("1.0", "1.00"));
}

Judgement screen_and_confirm(const Judging& judging, const Program& solution) {
  Judge judge(judging, solution, {});
  const Case test = {"input"};
  return judge.confirm(test, judge.screen({&test, 1}, judge.real_limits()).data());
}

Culprit culprit_of(const Judging& judging, const Program& solution) {
  try {
    screen_and_confirm(judging, solution);
  } catch (const Error& error) {
    EXPECT_EQ(error.exit_code, kExitFault);
    return error.culprit;
  }
  return Culprit::solution;
}

Behaviour alternates(const std::string& first, const std::string& second) {
  return [=, calls = std::make_shared<int>()](std::string_view) {
    return Outcome{.output = ++*calls % 2 == 1 ? first : second};
  };
}

TEST(Judge, BelievesOnlyFreshProcesses) {
  const Judging judging = {.reference = fake_program(prints("1"))};
  EXPECT_EQ(screen_and_confirm(judging, fake_program(prints("2"))).verdict, Verdict::wrong_answer);
  EXPECT_EQ(screen_and_confirm(judging, fake_program(prints("2"), prints("1"))).verdict,
            Verdict::ok);
}

TEST(Judge, StopsRunningTheSolutionOnInputsThatTheReferenceRefuses) {
  const Judging judging = {.reference = fake_program([](std::string_view input) {
                             return input == "bad" ? Outcome{.code = 77} : Outcome{.output = "1"};
                           })};
  std::vector<std::string> seen;
  const Program solution =
      fake_program([&](std::string_view input) { return echo(seen.emplace_back(input)); });
  Judge judge(judging, solution, {});
  const std::vector<Case> cases = {{"1"}, {"bad"}, {"2"}};
  for (int batch = 0; batch < 2; ++batch) {
    std::vector<Verdict> verdicts;
    for (const CaseResult& result : judge.screen(cases, judge.real_limits()))
      verdicts.push_back(result.judgement.verdict);
    EXPECT_THAT(verdicts,
                testing::ElementsAre(Verdict::ok, Verdict::invalid, Verdict::wrong_answer));
  }
  EXPECT_THAT(seen, testing::ElementsAre("1", "bad", "2", "1", "2"));
}

TEST(Judge, CallsAFailureThatComesAndGoesFlaky) {
  const Judging judging = {.reference = fake_program(prints("1"))};
  const Judgement judgement = screen_and_confirm(judging, fake_program(alternates("2", "1")));
  EXPECT_EQ(judgement.verdict, Verdict::flaky);
  EXPECT_THAT(judgement.reason, HasSubstr(" tries"));
}

TEST(Judge, BlamesAReferenceThatChangesItsMind) {
  const Judging judging = {.reference = fake_program(prints("1"), alternates("1", "3"))};
  EXPECT_EQ(culprit_of(judging, fake_program(prints("2"))), Culprit::reference);
}

TEST(Judge, BlamesItselfWhenItsOwnSolversDisagree) {
  const Judging judging = {.reference = fake_program(prints("2")),
                           .quick_reference = fake_program(prints("1"))};
  EXPECT_EQ(culprit_of(judging, fake_program(prints("2"))), Culprit::refute);
  EXPECT_EQ(culprit_of(judging, fake_program(prints("3"))), Culprit::refute);
}

TEST(Validation, GivesProgramsTheCleanFormOfAPastedInput) {
  const auto strict = [](std::string_view input) {
    return Outcome{.code = input == "2\n1 2\n" ? 0 : 3};
  };
  const InputSpec spec = {.validators = {{fake_program(strict)}}};
  for (std::string input : {"2\r\n1 2\r\n", "2 \n1 2",
                            "\xEF\xBB\xBF"
                            "2\n\n1\t2\n\n"}) {
    EXPECT_FALSE(Validation(spec, {}).normalize_file(input));
    EXPECT_EQ(input, "2\n1 2\n");
  }
  std::string wrong = "2\n1 3\n";
  EXPECT_TRUE(Validation(spec, {}).normalize_file(wrong));
}

TEST(Validation, NamesTheRealMistakeOfAPastedInputAndItsLine) {
  const auto strict = [](std::string_view input) {
    const bool has_gap = input.find("\n\n") != std::string_view::npos;
    return Outcome{.code = 3, .errors = has_gap ? "blank line 2" : "too large in line 2"};
  };
  const InputSpec spec = {.validators = {{fake_program(strict)}}};
  std::string input = "1\n\n99\n";
  const InputError error = Validation(spec, {}).normalize_file(input).value();
  EXPECT_THAT(error.message, HasSubstr("too large"));
  EXPECT_EQ(error.line, 3U);
}

TEST(Validation, WithNoRulesKeepsAnEmptyListAndInnerBlanks) {
  const InputSpec spec;
  for (auto [input, clean] :
       {std::pair<std::string, std::string>{"1\r\n a  b \r\n\r\n", "1\n a  b\n"},
        {"0\n\n", "0\n\n"}}) {
    Validation(spec, {}).normalize_file(input);
    EXPECT_EQ(input, clean);
  }
}

TEST(Finding, NamesTheUsersLineAndNotTheLibrarys) {
  const Scratch scratch;
  const std::string file = scratch.write("my sol.cpp", "int main() {\n  v[9] = 1;\n}\n");
  const std::optional<Finding> finding = parse_finding(
      "debug\n==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n"
      "    #0 0x1 in std::fill(int*, int) /usr/include/c++/12/bits/stl_algobase.h:9\n"
      "    #1 0x2 in main " +
      file + ":2\n");
  ASSERT_TRUE(finding);
  EXPECT_EQ(finding->summary, "heap-buffer-overflow");
  EXPECT_EQ(finding->file, file);
  EXPECT_EQ(finding->source_line, "v[9] = 1;");
  EXPECT_FALSE(parse_finding("==1==ERROR: AddressSanitizer: ABRT on unknown address\n"));
}

}  // namespace
}  // namespace refute
