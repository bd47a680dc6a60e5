#include "driver/counterexample/unlike_samples.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace refute {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Optional;

std::optional<std::string> note_for_array(std::string_view input) {
  const std::vector<std::string> formats = {"n in 3..3\nn of a in 4..8, distinct\n",
                                            "n in 1..10\nn of a in 1..10, distinct\n",
                                            "n in 1..99\nn of a in 1..99\n"};
  const std::vector<std::string> samples = {"3\n4 8 5\n"};
  return note_unlike_samples(input, formats, samples);
}

TEST(UnlikeSamples, NamesEachValueBeyondTheSamples) {
  EXPECT_THAT(
      note_for_array("1\n9\n"),
      Optional(EndsWith("n = 1 (the samples have only 3), a = 9 (the samples have 4..8).")));
}

TEST(UnlikeSamples, LeavesOutWhatAnEarlierFormatAllowed) {
  EXPECT_THAT(note_for_array("1\n11\n"),
              Optional(EndsWith("allows a = 11 (the samples have 4..8).")));
}

TEST(UnlikeSamples, NamesARuleThatTheSamplesKeep) {
  EXPECT_THAT(note_for_array("2\n1 1\n"), Optional(HasSubstr("line 2, a is `1` a second time")));
}

TEST(UnlikeSamples, SaysNothingIfTheFirstFormatFitsOrNoneDoes) {
  EXPECT_EQ(note_for_array("3\n6 7 8\n"), std::nullopt);
  EXPECT_EQ(note_for_array("1\n100\n"), std::nullopt);
}

}  // namespace
}  // namespace refute
