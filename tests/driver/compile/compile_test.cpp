#include <gmock/gmock.h>

#include <future>

#include "driver/compile/cache.h"
#include "driver/compile/library_index.h"
#include "driver/compile/source_scan.h"
#include "driver/run/engines.h"
#include "driver/run/program_builder.h"
#include "tests/scratch.h"

namespace refute {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(SourceScan, LeadingIncludesStopAtAnythingThatCouldChangeThem) {
  EXPECT_THAT(leading_includes("\xEF\xBB\xBF// a\r\n/* b */\r\n#include<vector>\r\n# include "
                               "\"testlib.h\"\r\n#define N 1\r\n#include <map>"),
              ElementsAre("<vector>", "\"testlib.h\""));
  EXPECT_THAT(leading_includes("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>"),
              IsEmpty());
  EXPECT_THAT(leading_includes("#include \"own.h\"\n#include <bits/stdc++.h>"), IsEmpty());
}

TEST(SourceScan, TheWholeLibraryMustComeBeforeTheProgramsOwnMacros) {
  EXPECT_TRUE(
      opens_with_whole_library("#pragma once\r\n#include <map>\r\n#include<bits/stdc++.h>"));
  EXPECT_FALSE(opens_with_whole_library("#define y1 y\n#include <bits/stdc++.h>"));
  EXPECT_FALSE(opens_with_whole_library("#include \"own.h\"\n#include <bits/stdc++.h>"));
  EXPECT_FALSE(opens_with_whole_library("#include <map>\n// #include <bits/stdc++.h>"));
}

TEST(LibraryIndex, ListsWhatAProgramCanNameWithItsFirstHeader) {
  const std::string index = index_library(R"(#define PREDEFINED 1
# 1 "/c++/one" 1 3
#define MACRO(x) x
namespace std { inline namespace v2 { struct box { char member = '}'; }; } }
# 1 "/c++/bits/detail.h" 1 3
extern "C" { enum { red }; }
# 3 "/c++/one" 2 3
# 2 "library.h" 2
# 1 "/c++/two" 1 3
namespace std { namespace v2 { box make(box::inner); } namespace deep { using ::red; } }
)");
  for (const char* line : {"one :: one\n", "MACRO # one\n", "box std one\n", "red :: one\n",
                           "make std two\n", "red deep two\n"}) {
    EXPECT_THAT(index, testing::HasSubstr(line));
  }
  for (const char* part : {"PREDEFINED", "member", "inner", "box std two"})
    EXPECT_THAT(index, testing::Not(testing::HasSubstr(part)));
  EXPECT_EQ(index_library("# 1 \"/c++/one\" 1 3\nstruct unfinished {\n"), "");
}

TEST(SourceScan, TestedLettersLeaveOutMarksAndEndsOfRanges) {
  EXPECT_EQ(literals_in("if (c == 'I' || c != 'A' || s == \"F\") switch (c) { case '#': }")
                .tested_letters,
            "#AFI");
  EXPECT_EQ(literals_in("if (g[i] == 'x' || c >= 'a' || c == ' ' || c == '\\n') g[i] = 'x';")
                .tested_letters,
            "");
}

TEST(SourceScan, FindsThePublicTopLevelType) {
  EXPECT_EQ(public_type_name("/* public class No */ class A { public class B {} String s = \"}\"; }"
                             "public final class Yes {}"),
            "Yes");
  EXPECT_EQ(public_type_name("class Main { public static void main() {} }"), "");
}

TEST(SourceScan, UnescapesPrerequisites) {
  EXPECT_THAT(prerequisites("object: a\\ b.cpp \\\n /x/c$$.h d\\#.h\n"),
              ElementsAre("a b.cpp", "/x/c$.h", "d#.h"));
}

TEST(Cache, RemakesAnEntryOnlyWhenAFileThatItReadChanges) {
  const Scratch scratch;
  const std::string header = scratch.write("own.h", "1");
  const Cache cache;
  int made = 0;
  const auto obtain = [&] {
    return read_file(cache.obtain(header, [&](const fs::path& folder) {
      write_file(folder / "built", read_file(header));
      ++made;
      return std::vector{header};
    }) / "built");
  };
  EXPECT_EQ(obtain(), "1");
  EXPECT_EQ(obtain(), "1");
  EXPECT_EQ(made, 1);
  scratch.write("own.h", "2");
  EXPECT_EQ(obtain(), "2");
}

TEST(Cache, GivesRacingMakersOneWholeEntry) {
  const Scratch scratch;
  std::vector<std::future<fs::path>> makers(8);
  for (std::future<fs::path>& maker : makers) {
    maker = std::async(std::launch::async, [&] {
      return Cache().obtain(scratch.path(), [](const fs::path& folder) {
        write_file(folder / "built", "whole");
        return std::vector<std::string>();
      });
    });
  }
  for (std::future<fs::path>& maker : makers) EXPECT_EQ(read_file(maker.get() / "built"), "whole");
}

TEST(ProgramBuilder, RebuildsAPrecompiledHeaderThatWasEdited) {
  const Scratch scratch;
  const std::string source =
      scratch.write("gen.cpp", "#include \"testlib.h\"\nint main() { return N; }");
  for (const int value : {3, 3, 4}) {
    scratch.write("testlib.h", fmt::format("#ifndef N\n#define N {}\n#endif\n", value));
    write_file(source, read_file(source) + " ");
    ProgramBuilder builder({});
    EXPECT_EQ(builder.prepare({{source}}).get().open(Isolation::fresh, {})->run_one({}, {}).code,
              value);
    const RuntimeFiles runtime(builder.cache());
    for (const PrecompiledHeader& header : builder.missed_headers()) {
      header.make(builder.cache(),
                  [&](const Command& command) { return execute(command, runtime, {}); });
    }
  }
}

}  // namespace
}  // namespace refute
