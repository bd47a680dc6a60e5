#include "driver/judge/unread_input.h"

#include <gtest/gtest.h>

#include "driver/run/program_builder.h"
#include "tests/scratch.h"

namespace refute {
namespace {

std::unique_ptr<Runner> runner_for(const std::string& path) {
  return ProgramBuilder({}).prepare({{path}}).get().open(Isolation::fast, {});
}

int unread_after(Runner& runner, std::string_view input) {
  return run_piecewise(runner, input, {}).value().unread_words;
}

TEST(UnreadInput, IsCountedThroughTheBuffersOfEachLibrary) {
  const Scratch scratch;
  for (const std::string& path : {
           scratch.write("scanf.c", R"(#include <stdio.h>
             int main() { int n; for (scanf("%d", &n); n--;) scanf("%*d"); })"),
           scratch.write("cin.cpp", R"(#include <iostream>
             int main() {
               std::ios::sync_with_stdio(false);
               int n, a;
               for (std::cin >> n; n--;) std::cin >> a;
             })"),
           scratch.write("lines.py", "for _ in range(int(input())): input()\n"),
       }) {
    const std::unique_ptr<Runner> runner = runner_for(path);
    EXPECT_EQ(unread_after(*runner, "2\n50\n60\n"), kSpareWords) << path;
    EXPECT_EQ(unread_after(*runner, "1\n50\n60\n"), kSpareWords + 1) << path;
    EXPECT_EQ(unread_after(*runner, "3\n50\n60\n"), kSpareWords - 1) << path;
  }
}

TEST(UnreadInput, IsNoneForAProgramThatReadsEverythingAtOnce) {
  const Scratch scratch;
  const auto runner = runner_for(scratch.write("all.py", "print(open(0).read().split()[0])\n"));
  EXPECT_EQ(unread_after(*runner, "1\n50\n"), 0);
}

TEST(UnreadInput, IsNotMeasuredIfTheInputDoesNotFitInAPipe) {
  const Scratch scratch;
  const auto runner = runner_for(scratch.write("none.py", "pass\n"));
  EXPECT_FALSE(run_piecewise(*runner, std::string(4 << 20, '1') + " 2\n", {}));
}

}  // namespace
}  // namespace refute
