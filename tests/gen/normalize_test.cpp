#include "gen/normalize.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace refute {
namespace {

constexpr std::string_view kPasted = "\xEF\xBB\xBF 1\t 2 \r\n\r\n3\r\n \n";

TEST(Normalize, EachLevelCleansMore) {
  EXPECT_EQ(normalize(kPasted, Cleaning::encoding), " 1\t 2 \n\n3\n \n");
  EXPECT_EQ(normalize(kPasted, Cleaning::line_ends), " 1\t 2\n\n3\n");
  EXPECT_EQ(normalize(kPasted, Cleaning::gaps), "1 2\n3\n");
}

TEST(Normalize, EncodingAloneAddsNoFinalNewline) {
  EXPECT_EQ(normalize("1\r2", Cleaning::encoding), "1\r2");
  EXPECT_EQ(normalize("1", Cleaning::line_ends), "1\n");
  EXPECT_EQ(normalize("1", Cleaning::gaps), "1\n");
}

TEST(Normalize, BlankTextBecomesEmpty) {
  EXPECT_EQ(normalize("", Cleaning::encoding), "");
  EXPECT_EQ(normalize(" \r\n\n", Cleaning::line_ends), "");
  EXPECT_EQ(normalize(" \r\n\n", Cleaning::gaps), "");
}

RC_GTEST_PROP(Normalize, EachLevelIncludesTheOnesBeforeIt, ()) {
  const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab \t\r\n")));
  for (const Cleaning level : {Cleaning::line_ends, Cleaning::gaps}) {
    const std::string clean = normalize(text, level);
    for (const Cleaning earlier : {Cleaning::encoding, Cleaning::line_ends, level}) {
      RC_ASSERT(normalize(normalize(text, earlier), level) == clean);
      RC_ASSERT(normalize(clean, earlier) == clean);
    }
  }
}

}  // namespace
}  // namespace refute
