#include <gmock/gmock.h>

#include <future>

#include "driver/compile/cache.h"
#include "driver/compile/source_scan.h"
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
    builder.warm_cache(true, [] {});
  }
}

}  // namespace
}  // namespace refute
