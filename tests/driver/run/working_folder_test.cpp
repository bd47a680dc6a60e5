#include <gtest/gtest.h>

#include "driver/core/files.h"
#include "driver/judge/ending.h"
#include "driver/run/program_builder.h"
#include "tests/scratch.h"

namespace refute {
namespace {

constexpr std::array kBothIsolations = {Isolation::fast, Isolation::fresh};

TEST(WorkingFolder, HoldsCopiesOfTheProgramsFilesAndOfOneJobs) {
  const Scratch scratch;
  const fs::path& root = scratch.path();
  write_file(root / "include/deep/always.txt", "always");
  write_file(root / "include/library.py", "WORD = 'imported'");
  write_file(root / "1.files/once.txt", "once");
  const std::string source = scratch.write("sol.py", R"(import library, os
print(library.WORD, open("deep/always.txt").read(), os.path.exists("once.txt"), end="")
open("deep/always.txt", "w").write("changed"))");
  ProgramBuilder builder({});
  const Program program =
      builder.prepare({{.path = source, .included_folders = {root / "include"}}}).get();
  const std::vector<Job> jobs = {{.working_files = root / "1.files"}, {}};
  for (const Isolation isolation : kBothIsolations) {
    const std::vector<Outcome> outcomes = program.open(isolation, {})->run_all(jobs, {});
    EXPECT_EQ(outcomes[0].output, "imported always True") << outcomes[0].errors;
    EXPECT_EQ(outcomes[1].output, "imported always False");
  }
  EXPECT_EQ(read_file(root / "include/deep/always.txt"), "always");
}

TEST(AddressSpace, CountsMemoryThatIsNeverTouched) {
  const Scratch scratch;
  const std::string source = scratch.write("sol.cpp", R"(
    #include <cstdio>
    volatile char table[100 << 20];
    int main() {
      char* volatile heap = new char[getchar() << 20];
      printf("%d", table[0] + !heap);
    })");
  ProgramBuilder builder({});
  const auto verdict = [&](std::uint64_t limit, Isolation isolation, char heap) {
    const Program program = builder.prepare({.file = {source}, .address_megabytes = limit}).get();
    return verdict_of(program.open(isolation, {})->run_one({.input = {&heap, 1}}, {}));
  };
  for (const Isolation isolation : kBothIsolations) {
    EXPECT_EQ(verdict(64, isolation, 1), Verdict::memory_limit);
    EXPECT_EQ(verdict(128, isolation, 1), Verdict::ok);
    EXPECT_EQ(verdict(128, isolation, 40), Verdict::memory_limit);
    EXPECT_EQ(verdict(0, isolation, 40), Verdict::ok);
  }
}

}  // namespace
}  // namespace refute
