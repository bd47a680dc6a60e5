#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

std::string warnings_of(std::string_view text) {
  const Format format = parsed(text);
  std::string all;
  for (const InputError& warning : format.warnings()) all += warning.message;
  return all;
}

TEST(FormatWarnings, CommasBeforeZerosSeparateThousands) {
  for (const auto& [bound, largest] :
       std::vector<std::pair<std::string, std::int64_t>>{{"1,000,000,000", 1'000'000'000},
                                                         {"1,000,000,007", 1'000'000'007},
                                                         {"2,500,000", 2'500'000},
                                                         {"min(1e9,10,050)", 10'050},
                                                         {"2*100,000", 200'000}}) {
    const Format format = parsed("a in -1,000.." + bound + ", 7");
    EXPECT_FALSE(format.check(std::to_string(largest) + " 7")) << bound;
    EXPECT_TRUE(format.check(std::to_string(largest + 1) + " 7")) << bound;
    EXPECT_TRUE(format.warnings().empty()) << bound;
  }
}

TEST(FormatWarnings, OtherCommasKeepTheirMeaning) {
  EXPECT_FALSE(parsed("a in 1..5,100").check("5 100"));
  for (const char* text : {"a in 1..5,100", "a in 1..998,244,353", "1,500 of a in 1..9",
                           "n in 1..9\nrepeat n: a in 1..9, a <= 2,500"}) {
    EXPECT_THAT(warnings_of(text), testing::HasSubstr("is read as two things")) << text;
  }
  for (const char* text : {"a in 1..5, 100", "a in 1..5,10", "a in {1,100}", "a in 1..min(5,100)",
                           "1,100", "a in 1..1e5,100"}) {
    EXPECT_EQ(warnings_of(text), "") << text;
  }
}

TEST(FormatWarnings, AChainOfDifferencesNamesThePairThatItMisses) {
  const std::string values = "a in 1..9, b in 1..9, c in 1..9, ";
  EXPECT_THAT(warnings_of(values + "a != b != c"), testing::HasSubstr("a != c"));
  EXPECT_EQ(warnings_of(values + "a != b, b != c"), "");
  EXPECT_EQ(warnings_of(values + "1 != a != b"), "");
}

TEST(FormatWarnings, ARangeInBracketsIsNoRange) {
  for (const std::string range : {"[1, 100]", "[1..100]", "[1 .. 100]", "[1-100]"})
    EXPECT_THAT(warnings_of("n in " + range), testing::HasSubstr("write `1..100`")) << range;
  EXPECT_THAT(warnings_of("n in [-5..10^9]"), testing::HasSubstr("write `-5..10^9`"));
  for (const std::string letters :
       {"[0-9]", "[1-9a-f]", "[1-8*]", "[1-35-7]", "[0-9.]", "[0-9,]", "[01]"})
    EXPECT_EQ(warnings_of("c in " + letters), "") << letters;
}

TEST(FormatWarnings, ASecondOrderReplacesTheFirst) {
  EXPECT_THAT(warnings_of("3 of a in 1..9, nonincreasing, distinct, sorted"),
              testing::HasSubstr("`sorted` replaces `nonincreasing`, so the values rise"));
  EXPECT_THAT(warnings_of("repeat 3: a in 1..9, increasing, decreasing"),
              testing::HasSubstr("so the values fall"));
  for (const char* text :
       {"3 of a in 1..9, sorted, decreasing", "3 of a in 1..9, increasing, sorted",
        "repeat 3: a in 1..9, increasing, b in 1..9, decreasing"})
    EXPECT_EQ(warnings_of(text), "") << text;
}

TEST(FormatWarnings, LimitsAroundACommaAreNotShared) {
  const std::string values = "l in 0..99, r in 0..99, ";
  EXPECT_THAT(warnings_of(values + "1 ≤ l, r ≤ 20"),
              testing::HasSubstr("`1 <= l <= 20, 1 <= r <= 20`"));
  for (const char* rules :
       {"r <= 20, 1 <= l", "1 <= l, l <= r", "2 <= l, r <= l*(l-1)/2", "r-1 <= l, r <= 20"})
    EXPECT_EQ(warnings_of(values + rules), "") << rules;
}

TEST(FormatWarnings, ASumOfRemaindersShowsTheOtherSpelling) {
  for (const char* rule : {"sum a % 2 = 0", "sum(a) % 2 = 0"}) {
    const std::string text = std::string("2 of a in 1..9\n") + rule;
    EXPECT_TRUE(parsed(text).check("1 1"));
    EXPECT_THAT(warnings_of(text), testing::HasSubstr("`(sum a) % 2 = 0`"));
  }
  EXPECT_EQ(warnings_of("2 of a in 1..9\nsum (a % 2) = 0"), "");
  EXPECT_EQ(warnings_of("2 of a in 1..9\nsum (a+1) % 2 >= 1"), "");
}

}  // namespace
}  // namespace refute
