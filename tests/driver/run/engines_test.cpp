// Programs that could tell one engine from another, run under each of them.
#include <gtest/gtest.h>

#include "driver/judge/ending.h"
#include "driver/judge/finding.h"
#include "driver/run/program_builder.h"
#include "tests/scratch.h"

namespace refute {
namespace {

struct Awkward {
  std::string name;
  std::string verdict;
  std::string engine;
  std::string extension;
  std::string language;
  std::string source;
};

void PrintTo(const Awkward& program, std::ostream* out) { *out << program.name; }

std::vector<Awkward> programs(const std::string& extension, const std::string& language = "") {
  const std::string text =
      read_file(REFUTE_SOURCE_DIR "/tests/driver/run/awkward_" + extension + ".txt");
  std::vector<Awkward> all;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (line.starts_with("=== ")) {
      const auto word = [&] { return std::string(take_word(line)); };
      word();
      all.push_back({word(), word(), word(), extension, language});
    } else if (!all.empty()) {
      all.back().source.append(line) += '\n';
    }
  }
  return all;
}

class Engines : public testing::TestWithParam<Awkward> {};

TEST_P(Engines, AgreeWithSpawn) {
  const Awkward& awkward = GetParam();
  const Scratch scratch;
  const bool undefined = awkward.verdict == "UB";
  const ProgramRequest request = {
      .file = {scratch.write("program." + awkward.extension, awkward.source), awkward.language},
      .sanitized = undefined};
  const Limits limits = {.seconds = awkward.verdict == "TLE" ? 0.2 : 20};
  std::vector<Job> jobs = {
      {.input = "3\n1 2 3\n"}, {.input = "2\n40 2\n"}, {.input = "3\n1 2 3\n"}};
  if (awkward.verdict != "OK") jobs.pop_back();

  std::vector<Outcome> fresh;
  for (const EngineChoice engine :
       {EngineChoice::spawn, EngineChoice::fork, EngineChoice::automatic}) {
    if (engine == EngineChoice::fork && awkward.extension == "java") continue;
    SCOPED_TRACE(static_cast<int>(engine));
    ProgramBuilder builder({.engine = engine});
    const Program program = builder.prepare(request).get();
    const std::unique_ptr<Runner> runner =
        program.open(Isolation::fast, {}, undefined ? Build::sanitized : Build::ordinary);
    const std::vector<Outcome> outcomes = runner->run_all(jobs, limits);
    if (engine == EngineChoice::spawn) fresh = outcomes;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (undefined) {
        EXPECT_TRUE(parse_finding(outcomes[i].errors)) << outcomes[i].errors;
        continue;
      }
      EXPECT_EQ(name_of(verdict_of(outcomes[i])), awkward.verdict) << outcomes[i].errors;
      if (outcomes[i].ending > Ending::signalled) continue;
      EXPECT_EQ(outcomes[i].output, fresh[i].output);
      EXPECT_EQ(outcomes[i].code, fresh[i].code);
    }
    if (awkward.verdict == "OK") {
      EXPECT_NE(outcomes[0].output, "");
    }
    if (engine == EngineChoice::automatic && awkward.engine != "-") {
      EXPECT_EQ(runner->engine().name, awkward.engine);
    }
  }
}

const auto kByName = [](const auto& test) { return test.param.name; };
INSTANTIATE_TEST_SUITE_P(Cpp, Engines, testing::ValuesIn(programs("cpp")), kByName);
INSTANTIATE_TEST_SUITE_P(Python, Engines, testing::ValuesIn(programs("py")), kByName);
INSTANTIATE_TEST_SUITE_P(PyPy, Engines, testing::ValuesIn(programs("py", "pypy3")), kByName);
INSTANTIATE_TEST_SUITE_P(Java, Engines, testing::ValuesIn(programs("java")), kByName);

TEST(Jobs, GetArgumentsFilesAndAClockUnderEveryEngine) {
  const Scratch scratch;
  const std::string source = scratch.write("job.cpp", R"(
    #include <cstdio>
    #include <ctime>
    #include <fstream>
    int main(int count, char** arguments) {
      int first = 0, second = 0;
      std::ifstream(arguments[1]) >> first;
      fscanf(fopen(arguments[2], "r"), "%d", &second);
      printf("%d %d %d %s %ld", count, first, second, arguments[3], time(nullptr));
    })");
  for (const EngineChoice engine :
       {EngineChoice::spawn, EngineChoice::fork, EngineChoice::snapshot}) {
    ProgramBuilder builder({.engine = engine});
    const std::unique_ptr<Runner> runner =
        builder.prepare({{source}}).get().open(Isolation::fast, {});
    const std::vector<Job> jobs = {{.arguments = {"a b"}, .files = {"111", "222"}, .clock_seed = 5},
                                   {.arguments = {""}, .files = {"3", "4"}, .clock_seed = 6}};
    const std::vector<Outcome> outcomes = runner->run_all(jobs, {});
    EXPECT_EQ(outcomes[0].output, "4 111 222 a b 1000000005");
    EXPECT_EQ(outcomes[1].output, "4 3 4  1000000006");
    EXPECT_EQ(runner->engine().name == "snapshot", engine == EngineChoice::snapshot);
  }
}

TEST(Snapshot, UndoesAWriteToANewPageAfterACalmSpell) {
  const Scratch scratch;
  ProgramBuilder builder({});
  const std::string source = scratch.write("pages.c", R"(
    #include <stdio.h>
    volatile char pages[64][4096];
    int main(void) {
      const int page = getchar();
      if (pages[page][0]++ != 0 && page % 2 == 1) *(volatile int*)0 = 1;
      return pages[page][0];
    })");
  const std::unique_ptr<Runner> runner =
      builder.prepare({{source}}).get().open(Isolation::fast, {});
  std::string pages;
  for (char page = 0; page < 40; ++page) pages.append(101, page);
  std::vector<Job> jobs;
  for (const char& page : pages) jobs.push_back({.input = {&page, 1}});
  for (const Outcome& outcome : runner->run_all(jobs, {})) ASSERT_EQ(outcome.code, 1);
  EXPECT_EQ(runner->engine().name, "snapshot");
}

TEST(Snapshot, GoesOnAfterACrashAHangAndALargeJob) {
  const Scratch scratch;
  ProgramBuilder builder({});
  const std::string source = scratch.write("moody.c", R"(
    #include <stdio.h>
    volatile char used[8 << 20];
    int main(void) {
      const int mood = getchar();
      if (mood == 'c') *(volatile int*)0 = 1;
      while (mood == 'h') used[0] = 1;
      for (int i = 0; mood == 'l' && i < 8 << 20; i += 4096) used[i]++;
      printf("%d", used[0] + used[4096]);
    })");
  const std::unique_ptr<Runner> runner =
      builder.prepare({{source}}).get().open(Isolation::fast, {});
  const std::string_view moods = "......c......h......l......l......";
  std::vector<Job> jobs;
  for (const char& mood : moods) jobs.push_back({.input = {&mood, 1}});
  std::string seen;
  for (const Outcome& outcome : runner->run_all(jobs, {.seconds = 0.2})) {
    seen += outcome.succeeded() ? outcome.output : std::string(name_of(verdict_of(outcome)));
  }
  EXPECT_EQ(seen, "000000RE000000TLE00000020000002000000");
  EXPECT_EQ(runner->engine().name, "snapshot");
}

}  // namespace
}  // namespace refute
