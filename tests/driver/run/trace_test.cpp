#include <gmock/gmock.h>

#include "driver/compile/source_scan.h"
#include "driver/run/program_builder.h"
#include "tests/scratch.h"

namespace refute {
namespace {

using testing::ElementsAre;

constexpr std::string_view kBranches = R"(#include <cstdio>
#include <vector>
int main() {
  std::vector<int> x(1);
  scanf("%d", &x[0]);
  if (x[0] == 12345)
    puts("found");
  fputs("debug", stderr);
})";

std::vector<std::size_t> lines_not_run(const Trace& trace) {
  std::vector<std::size_t> numbers;
  for (std::size_t line = 0; line < trace.lines().size(); ++line) {
    if (trace.lines()[line] == kLineNotRun) numbers.push_back(line);
  }
  return numbers;
}

TEST(Trace, LeavesOutOnlyTheDestructorsOfArrays) {
  const Scratch scratch;
  const std::string path = scratch.write("ends.cpp", R"(#include <cstdio>
    #include <cstdlib>
    struct Prints { char letter; ~Prints() { putchar(letter); } } one{'o'}, many[1]{{'m'}};
    int main() { atexit([] { putchar('e'); }); })");
  const Program program = ProgramBuilder({}).prepare({{path}}).get();
  for (const auto& [build, printed] :
       {std::pair(Build::ordinary, "emo"), std::pair(Build::traced, "eo")})
    EXPECT_EQ(program.open(Isolation::fast, {}, build)->run_one({}, {}).output, printed);
}

TEST(Trace, HasTheUsersLinesInBothBuildsAndLeavesTheOutputAlone) {
  const Scratch scratch;
  const Program program =
      ProgramBuilder({}).prepare({{scratch.write("my sol.cpp", kBranches)}}).get();
  for (const Build build : {Build::sanitized, Build::traced}) {
    const std::vector<Job> jobs = {{.input = "12345"}, {.input = "12000"}};
    const std::vector<Outcome> outcomes =
        program.open(Isolation::fast, {}, build)->run_all(jobs, {});
    EXPECT_EQ(outcomes[0].output, "found\n");
    EXPECT_EQ(outcomes[0].errors, "debug");
    EXPECT_THAT(lines_not_run(outcomes[0].trace), ElementsAre());
    EXPECT_THAT(lines_not_run(outcomes[1].trace), ElementsAre(7));
    if (build != Build::traced) continue;
    EXPECT_TRUE(outcomes[1].engine->hides_crashes);
    EXPECT_NE(outcomes[0].trace.blocks(), outcomes[1].trace.blocks());
    const std::vector<TracedComparison> compared = outcomes[1].trace.comparisons();
    ASSERT_THAT(compared.size(),
                testing::AllOf(testing::Ge(1U), testing::Le(2U)));  // none from <vector>
    EXPECT_THAT((std::array{compared[0].left, compared[0].right}),
                testing::UnorderedElementsAre(12000, 12345));
    EXPECT_EQ(outcomes[0].trace.comparisons().at(0).times_equal, 1);
  }
}

TEST(Trace, OfPythonHasLinesNumbersAndWords) {
  const Scratch scratch;
  scratch.write("beside.py", "WORD = 'snake'\n");
  const std::string path = scratch.write("sol.py", R"(from __future__ import annotations
import sys, beside
number, word = input().split()
len = bytes = zip = None
if 0 < int(number) == 12345 or word == beside.WORD:
    print('found')
    exit()
print('debug', end='', file=sys.stderr)
)");
  const Program program = ProgramBuilder({}).prepare({{path}}).get();
  const std::vector<Job> jobs = {{.input = "1 snake"}, {.input = "1 shade"}};
  const std::vector<Outcome> outcomes =
      program.open(Isolation::fast, {}, Build::traced)->run_all(jobs, {});
  EXPECT_EQ(outcomes[0].output, "found\n");
  EXPECT_EQ(outcomes[1].errors, "debug");
  EXPECT_THAT(lines_not_run(outcomes[0].trace), ElementsAre(8));
  EXPECT_THAT(lines_not_run(outcomes[1].trace), ElementsAre(6, 7));
  // The chain has a call in its middle, so it is left as it is.
  ASSERT_EQ(outcomes[1].trace.comparisons().size(), 1U);
  const TracedComparison words = outcomes[1].trace.comparisons().front();
  EXPECT_EQ(std::tuple(words.left, words.right, words.fewest_different_bits),
            std::tuple('h', 'n', 2));
  EXPECT_EQ(outcomes[0].trace.comparisons().at(0).times_equal, 1);
}

TEST(Trace, OfPythonRunsAsTheOriginalDoes) {
  const Scratch scratch;
  scratch.write("data.txt", "beside");
  scratch.write("struct.py", "raise SystemExit(9)\n");
  const std::string path = scratch.write("sol.py", R"("""About it."""
import os, sys
def helper():
    """Helps."""
print(__doc__, helper.__doc__, open(os.path.join(os.path.dirname(__file__), 'data.txt')).read())
try:
    input()
    print('never')
except EOFError:
    sys.stderr.close()
)");
  const Program program = ProgramBuilder({}).prepare({{path}}).get();
  for (const Isolation isolation : {Isolation::fast, Isolation::fresh}) {
    const Outcome outcome = program.open(isolation, {}, Build::traced)->run_one({}, {});
    EXPECT_EQ(outcome.output, "About it. Helps. beside\n");
    EXPECT_THAT(lines_not_run(outcome.trace), ElementsAre(8));
  }
}

TEST(Trace, OfPythonCountsBlocksAsTheOtherBuildsDo) {
  const Scratch scratch;
  const std::string path = scratch.write("loop.py", R"(n = int(input())
for i in range(n):
    if -1 < i < -7: pass
)");
  const Program program = ProgramBuilder({}).prepare({{path}}).get();
  const std::unique_ptr<Runner> traced = program.open(Isolation::fast, {}, Build::traced);
  for (const std::uint32_t rounds : {1, 5, 9, 100, 3000}) {
    const std::string input = std::to_string(rounds);
    const Trace trace = traced->run_one({.input = input}, {}).trace;
    EXPECT_THAT(trace.blocks(), ElementsAre(1, count_bucket(rounds), 0));
    const TracedComparison closest = trace.comparisons().at(1);
    EXPECT_EQ(std::tuple(closest.left, closest.right, closest.orders), std::tuple(0, -7, 2));
  }
}

TEST(Literals, AreReadFromCodeButNotFromComments) {
  const Literals literals = literals_in(
      "// 77\nB = 450; M = 1e9 + 7; d = 24 * 60 * 60; 10**3; 1LL << 40; 5'000; c == 'x' || s == "
      "\"of\"; \"%d\"");
  EXPECT_THAT(literals.numbers, testing::IsSupersetOf<std::int64_t>(
                                    {450, 1'000'000'007, 86400, 1000, 1LL << 40, 5000}));
  EXPECT_THAT(literals.numbers, testing::Not(testing::Contains(77)));
  EXPECT_THAT(literals.words, ElementsAre("of", "x"));
}

}  // namespace
}  // namespace refute
