#include "driver/report/terminal.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <pty.h>

#include <array>
#include <cstdlib>

#include "driver/report/excerpt.h"
#include "driver/report/layout.h"
#include "driver/report/printable.h"
#include "driver/report/progress_line.h"
#include "gen/random.h"
#include "tests/driver/report/results.h"

namespace refute {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string report(const Result& result) { return terminal_report(result, {}); }

std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  for (const std::string& line : lines_of(text)) widest = std::max(widest, columns_of(line));
  return widest;
}

Picture board(std::size_t size, bool has_walls, int value) {
  Frame frame{"title", std::vector<PictureCell>(size * size, {'#', Tone::solid})};
  if (value > 0) frame.values.assign(size * size, value);
  return {size, size, has_walls, "", {frame}};
}

TEST(Printable, SpellsOutWhatCannotBeSeenAndKeepsHangul) {
  EXPECT_EQ(printable("\x1b[1m\r\n\t\xff\xc2\x9b\xe2\x80\xae한글\xed\x95"),
            "\\x1b[1m\\r\n\t\\xff\\u009b\\u202e한글\\xed\\x95");
  EXPECT_EQ(printable(std::string("a\0b", 3)), "a\\x00b");
  EXPECT_EQ(printable("\xed\xa0\x80\xef\xbf\xbf"), "\\xed\\xa0\\x80\\uffff");
  EXPECT_EQ(printable_line("a\tb\n"), "a\\tb\\n");
  EXPECT_EQ(columns_of("\x1b[1;31m한글\x1b[0m!"), 5);
  EXPECT_EQ(first_columns("한글", 3), "한");
}

TEST(Terminal, ShowsAWrongAnswerBesideItsPicture) {
  Result result = wrong_answer();
  Frame frame{"after round 1", {{'>'}, {'?'}, {'.', Tone::plain, true}, {}}, {0, 12, 0, 3}};
  result.counterexample->picture = {2, 2, true, "> heater, ? probe", {frame}};
  EXPECT_EQ(report(result),
            R"(Wrong answer on case 37 (seed 7), shrunk from 412 tokens to 8 in 0.10 s

input       expected 2     after round 1
  2 2 4     yours    3             1     2
  1 5                          +-----------+
  0 0                        1 | > 0   ?12 |
  0                            +-----+     |
                             2 |   0     3 |
                               +-----------+

> heater, ? probe

valid    every limit checked
saved    out/wa-5e1c09.in
replay   refute test sol.cpp out/wa-5e1c09.in
)");
}

TEST(Terminal, PointsAtTheFirstDifferenceOfAHundredThousandLines) {
  std::string expected;
  for (int line = 1; line <= 100000; ++line) expected += "v " + std::to_string(line) + "\n";
  const std::size_t offset = expected.find("77777");
  const std::string text =
      report(wrong_answer(expected, std::string(expected).replace(offset, 5, "12345"), offset, 5));
  EXPECT_THAT(text, HasSubstr("line 77777, column 3: expected \"77777\", found \"12345\""));
  EXPECT_THAT(text, AllOf(HasSubstr("77777 | v 77777"), HasSubstr("77777 | v 12345"),
                          HasSubstr("^^^^^"), HasSubstr("22,216 more lines")));
  EXPECT_LT(lines_of(text).size(), 30);
}

TEST(Terminal, SlidesAlongAVeryLongToken) {
  const std::string same(100000, 'a');
  const std::string text =
      report(wrong_answer(same + "X" + same, same + "Y" + same, 0, 2 * same.size() + 1));
  EXPECT_THAT(text, AllOf(HasSubstr("aaXaa"), HasSubstr("aaYaa")));
  EXPECT_LE(widest_line(text), 80);
}

TEST(Terminal, DrawsInvisibleDifferences) {
  EXPECT_THAT(report(wrong_answer("1 2\n", "1 2 \n", 3)),
              AllOf(HasSubstr("1·2·↵"), HasSubstr("expected end of line, found a space")));
  EXPECT_THAT(report(wrong_answer("5\n", "5\r\n", 1)),
              AllOf(HasSubstr("5\\r↵"), HasSubstr("found a carriage return")));
  EXPECT_THAT(report(wrong_answer("5\n", "5", 1)), HasSubstr("found end of output"));
  EXPECT_THAT(report(wrong_answer("5\n", "")), HasSubstr("yours    (nothing)"));
}

TEST(Terminal, MarksWhereAnOutputEndsTooSoon) {
  Result result = wrong_answer("5 6\n", "5\n", 2);
  EXPECT_THAT(report(result),
              AllOf(HasSubstr("yours    5\n  0 0                 ^\n"),
                    HasSubstr("line 1, column 3: expected \"6\", found end of output")));
}

TEST(Excerpt, HoldsTheMarkAndFitsItsWindowWhateverTheBytes) {
  const std::array<std::string, 8> pieces = {"a", "12", " ", "\n", "한", "\xff", "\x80", "\r"};
  Random random(1);
  const auto text = [&] {
    std::string made;
    for (auto left = random.below(200); left > 0; --left) made += pieces[random.below(8)];
    return made;
  };
  for (int round = 0; round < 3000; ++round) {
    const std::string same = text();
    const Result result = wrong_answer(same + text(), same + text(), random.below(same.size() + 1),
                                       random.below(300));
    const Judgement& judgement = result.counterexample->judgement;
    const Excerpt excerpt = excerpt_of(judgement.actual, {5, 24}, marks_of(judgement)->actual);
    int marked = 0;
    for (const ExcerptLine& line : excerpt.lines) {
      const std::string shown = line.before + line.marked.value_or("") + line.after;
      ASSERT_EQ(printable_line(shown), shown);
      ASSERT_LE(columns_of(shown), 24 + 3) << shown;
      marked += line.marked.has_value();
    }
    ASSERT_EQ(marked, 1);
    ASSERT_LE(excerpt.lines.size(), 5);
  }
}

TEST(Terminal, CutsALongInputOnlyIfItWasSaved) {
  Result result = wrong_answer();
  for (int line = 0; line < 100; ++line) result.counterexample->input += "1 1\n";
  result.counterexample->input += "last\n";
  EXPECT_THAT(report(result),
              AllOf(HasSubstr("all of it is in out/wa-5e1c09.in"), Not(HasSubstr("last"))));
  result.counterexample->path.clear();
  EXPECT_THAT(report(result), HasSubstr("last"));
}

TEST(Terminal, ExplainsACrash) {
  Result result = wrong_answer();
  std::string log = "Traceback\n";
  for (int line = 0; line < 1000; ++line) log += "  in solve\n";
  result.counterexample->judgement = {
      .verdict = Verdict::runtime_error,
      .errors = log + "RecursionError\n",
      .reason = "killed by SIGSEGV",
      .finding = Finding{"index 5 out of bounds", "sol.cpp", 12, "    a[5] = 1;"}};
  EXPECT_THAT(
      report(result),
      AllOf(HasSubstr("Runtime error on case 37"), HasSubstr("killed by SIGSEGV"),
            HasSubstr("\nsol.cpp:12: index 5 out of bounds\n    a[5] = 1;"), HasSubstr("Traceback"),
            HasSubstr("978 lines left out"), HasSubstr("RecursionError")));
}

TEST(Terminal, KeepsAGuessApart) {
  Result result = wrong_answer();
  result.guess = result.counterexample;
  result.guess->valid_by = ValidBy::inferred;
  EXPECT_THAT(report(result),
              AllOf(HasSubstr("A smaller guess (WA, 8 tokens): check that it is a valid input"),
                    HasSubstr("valid?")));
}

TEST(Terminal, SaysWhatAPassTried) {
  Result result{.roles = {{"reference", "brute.cpp"}, {"generator", "a.py"}, {"generator", "b.py"}},
                .seed = 7,
                .cases = 152340,
                .distinct = 1498,
                .search_seconds = 10};
  result.warnings = {{"few_distinct_inputs", "nearly all inputs are the same"}};
  result.coverage = {3,    41, {{"n", 1, 10, 1, 200000}, {"value", -5, 5, -5, 5}}, 12, "0\n",
                     0.31, 90, "n never went above 10; the limit is 200000"};
  EXPECT_EQ(report(result), R"(No counterexample in 152,340 cases (seed 7, 10.0 s)

using    reference brute.cpp; generator a.py, b.py
tried    1,498 distinct inputs of 3 to 41 tokens, 90 under sanitizers too
reached  n      1..10  of 1..200000
         value  -5..5  both limits
answers  12 distinct; the commonest, "0", in 31% of cases
warning  nearly all inputs are the same
next     n never went above 10; the limit is 200000
)");
}

TEST(Terminal, ListsFilesAndSubmissions) {
  Result result{.tests = {{"a.in", Verdict::ok, "", 0.5}, {"bb.in", Verdict::skipped, "slow", 2}}};
  EXPECT_EQ(report(result),
            "OK       a.in   0.50 s\nSKIPPED  bb.in  2.0 s   slow\n\nPassed 1 of 2 tests\n");
  result = {.submissions = {
                {"a.cc", true, Verdict::ok},
                {"b.cc", false, Verdict::ok},
                {"c.cc", false, Verdict::time_limit, "on 1.in", {Verdict::time_limit}, 9, 4, 2},
                {"d.kt", true, std::nullopt, "no kotlinc"}}};
  EXPECT_EQ(report(result), R"(submission  claims       tests  slowest  result
a.cc        OK                           passes
b.cc        any failure                  survives, but should fail
c.cc        TLE          4/9    2.0 s    TLE, caught
  on 1.in
d.kt        OK                           not run
  no kotlinc

1 surprise among the 3 submissions that ran
)");
}

TEST(Terminal, NeverCallsAnErrorOrAnInterruptionAPass) {
  const Error error(kExitFault, Culprit::reference, "brute.cpp crashed", "1 2\n");
  EXPECT_EQ(report({.search_seconds = 1, .error = error}), "");
  EXPECT_EQ(terminal_error(error, {}), "error: brute.cpp crashed\n\ninput\n  1 2\n");
  EXPECT_EQ(report({.interrupted = true}), "Interrupted\n");
}

TEST(Terminal, PassesOnNoControlCode) {
  const Result result = hostile_result();
  for (const std::string& text : {report(result), terminal_error(*result.error, {})}) {
    EXPECT_EQ(printable(text), text);
    EXPECT_THAT(text, AllOf(HasSubstr("\\x1b[2J"), HasSubstr("한글")));
  }
}

TEST(Terminal, ColourChangesNothingElse) {
  Result result = wrong_answer("1 2\n3\n", "1 2\n4\n", 4);
  result.counterexample->picture = board(3, true, 7);
  std::string text = terminal_report(result, {.colour = true});
  ASSERT_THAT(text, HasSubstr("\x1b[1;31mWrong answer\x1b[0m"));
  for (std::size_t at = 0; (at = text.find('\x1b')) != std::string::npos;) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  EXPECT_EQ(text, report(result));
}

TEST(Picture, ShowsEveryCellOfTheLargestBoardsInEightyColumns) {
  for (const Picture& picture :
       {board(20, true, 9999), board(100, false, 0), board(38, false, 0)}) {
    const std::string text = terminal_frames(picture, {});
    EXPECT_LE(widest_line(text), 80);
    EXPECT_EQ(std::ranges::count(text, '#'), picture.rows * picture.columns);
  }
}

class Pty : public testing::Test {
 protected:
  void SetUp() override {
    winsize size{.ws_row = 24, .ws_col = 11};
    ASSERT_EQ(openpty(&master_, &terminal_, nullptr, nullptr, &size), 0);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
  }
  void TearDown() override {
    close(master_);
    close(terminal_);
  }

  // Everything that was written to `descriptor` before a full stop.
  static std::string written(int descriptor, int other_end) {
    EXPECT_EQ(write(descriptor, ".", 1), 1);
    std::string text;
    for (char c = 0; read(other_end, &c, 1) == 1 && c != '.';) text += c;
    return text;
  }

  int master_ = -1;
  int terminal_ = -1;
};

TEST_F(Pty, HasColourUnlessNoColorIsSet) {
  EXPECT_TRUE(style_of(terminal_).colour);
  EXPECT_EQ(style_of(terminal_).width, 11);
  setenv("NO_COLOR", "1", 1);
  EXPECT_FALSE(style_of(terminal_).colour);
}

TEST_F(Pty, ProgressStaysOnOneLineAndIsCleared) {
  ProgressLine(terminal_).show("case\n1234567890");
  EXPECT_EQ(written(terminal_, master_), "\rcase\\n1234\x1b[K\r\x1b[K");
}

TEST_F(Pty, APipeGetsNoColourAndNoProgress) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  EXPECT_FALSE(style_of(ends[1]).colour);
  ProgressLine(ends[1]).show("case 1");
  EXPECT_EQ(written(ends[1], ends[0]), "");
  for (const int end : ends) close(end);
}

}  // namespace
}  // namespace refute
