#include "gen/infer/guess/guess.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iterator>
#include <sstream>

#include "gen/infer/odd_examples.h"
#include "gen/text.h"
#include "tests/gen/infer/examples.h"

namespace refute {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> guess_formats(const Examples& samples,
                                       const ReferenceEvidence& reference) {
  FormatGuesser guesser(samples, reference);
  std::vector<std::string> formats;
  while (std::optional<std::string> format = guesser.next()) formats.push_back(std::move(*format));
  return formats;
}

std::vector<std::string> guess_formats(const Examples& samples, const AcceptsInputs& runs_cleanly,
                                       const ReadsInput& reads = {}) {
  return guess_formats(samples, ReferenceEvidence{runs_cleanly, reads});
}

TEST(Guessing, AsksAboutAFormatOnlyWhenItIsWanted) {
  std::size_t longest = 0;
  const auto runs_cleanly = [&](std::span<const std::string> inputs) {
    for (const std::string& input : inputs) longest = std::max(longest, input.size());
    return std::vector<bool>(inputs.size(), true);
  };
  FormatGuesser guesser({"4\n5 3 5 7\n"}, {runs_cleanly});
  ASSERT_TRUE(guesser.next() && guesser.next());
  EXPECT_LT(longest, 100);
  for (std::size_t left = guesser.most_left(); guesser.next(); left = guesser.most_left())
    EXPECT_LT(guesser.most_left(), left);
  EXPECT_EQ(guesser.most_left(), 0);
  EXPECT_GT(longest, 100'000);
}

TEST(Guessing, AddsALetterThatTheReferenceTestsFor) {
  const auto boldest = [](const std::string& sample, const std::string& letters) {
    return guess_formats({sample}, {.runs_cleanly = accepts_anything, .tested_letters = letters})
        .back();
  };
  EXPECT_THAT(boldest("6\nAFFAAA\n", "AI"), HasSubstr("[AFI]"));
  EXPECT_THAT(boldest("6\nAFFAAA\n", "I"), HasSubstr("[AF]"));
  EXPECT_THAT(boldest("6\nLRRLLR\n#.#\n", "#.LR"), AllOf(HasSubstr("[LR]"), HasSubstr("[#.]")));
  EXPECT_THAT(boldest("somewords\n", "#so"), HasSubstr("[a-z]"));
}

TEST(Guessing, TakesALimitFromTheSourceWhereTheReferenceFails) {
  const auto boldest = [](std::vector<std::int64_t> constants) {
    return guess_formats({"35 7\n"}, {.runs_cleanly = validator_of("a in 0..2004, b in 0..1e9"),
                                      .constants = std::move(constants)})
        .back();
  };
  EXPECT_THAT(boldest({10, 2005, 1'000'000'007}), HasSubstr("a in 0..2000,"));
  EXPECT_THAT(boldest({5005}), HasSubstr("a in 0..1000,"));
}

TEST(Guessing, GrowsBolderAndAlwaysAllowsTheSamples) {
  const Examples samples = {"4 2\n5 3 5 7\n", "5 4\n2 2 9 4 3\n"};
  const std::vector<std::string> formats = guess_formats(samples, accepts_anything);
  ASSERT_GE(formats.size(), 4);
  EXPECT_THAT(formats.front(), HasSubstr("n in 4..5"));
  EXPECT_THAT(formats.front(), HasSubstr("n of a in 2..9"));
  EXPECT_THAT(formats.back(), HasSubstr("n in 1..100000"));
  EXPECT_THAT(formats.back(), HasSubstr("n of a in 0..1e9"));
  for (const std::string& text : formats) {
    for (const std::string& sample : samples) EXPECT_FALSE(parsed(text).check(sample)) << text;
    EXPECT_TRUE(parsed(text).check("2 3\n5 5\n")) << text;
  }
}

TEST(Guessing, KeepsCodesAndFormulasAsTheSamplesHaveThem) {
  const auto boldest = [](const Examples& samples) {
    return guess_formats(samples, accepts_anything).back();
  };
  EXPECT_THAT(boldest({"5\n1 -1 -1 1 1\n"}), HasSubstr("a in {-1, 1}"));
  EXPECT_THAT(boldest({"3\n2+2\nP=NP\n1+2\n"}), HasSubstr(R"({"1+2", "2+2", "P=NP"})"));
}

TEST(Guessing, DoesNotTieTheWeightsOfASmallGraphToItsSize) {
  const Examples samples = {"3 3\n1 2 3\n2 3 1\n3 1 2\n", "4 2\n4 2 4\n1 3 1\n"};
  EXPECT_FALSE(
      parsed(guess_formats(samples, accepts_anything).back()).check("3 2\n1 2 500\n2 3 7\n"));
}

TEST(Guessing, KeepsTheKeywordsOfASentenceButNotALoneWord) {
  const Examples sentences = {"go to left 2\n", "go to left 30\n", "go to right 7\n"};
  EXPECT_THAT(guess_formats(sentences, accepts_anything).back(),
              HasSubstr(R"(s in {"go"}, w in {"to"})"));
  const Examples words = {"abacaba 1\n", "abacaba 2\n", "abacaba 3\n"};
  EXPECT_FALSE(parsed(guess_formats(words, accepts_anything).back()).check("cab 1\n"));
}

// The boldest format, and the one before it.
std::pair<Format, Format> last_two_formats(const Examples& samples) {
  const std::vector<std::string> formats = guess_formats(samples, accepts_anything);
  return {parsed(formats.back()), parsed(formats.at(formats.size() - 2))};
}

TEST(Guessing, KeepsTheSizeOfABoardUntilTheLastFormat) {
  const Examples samples = {"#..\n.#.\n..#\n...\n#..\n...\n", "##.\n.##\n#.#\n###\n##.\n...\n"};
  const auto [boldest, bold] = last_two_formats(samples);
  EXPECT_FALSE(bold.check("...\n###\n#.#\n.#.\n...\n...\n"));
  for (const char* other_size : {"...\n###\n#.#\n.#.\n...\n", "..\n##\n#.\n.#\n..\n..\n"}) {
    EXPECT_TRUE(bold.check(other_size));
    EXPECT_FALSE(boldest.check(other_size));
  }
}

TEST(Guessing, DropsWhatSmallSamplesShowByChanceOnlyInTheLastFormat) {
  for (const auto& [sample, unlike] : std::vector<std::pair<std::string, std::string>>{
           {"9\n2 2 1 3 2 1 1 3 1\n", "2\n50 7\n"},
           {"8\nACACTACG\n", "2\nGG\n"},
           {"10\n1 1 2 3 4 5 6 7 9\n", "4\n1 2 1\n"},
           {"9 3\n3 7\n2 3\n1 9\n", "9 2\n1 7\n1 8\n"},
           {"12 9\nabcabcabcabc\n1 3\n2 3\n1 12\n2 3\n2 8\n2 7\n1 4\n3 9\n6 7\n",
            "4 1\nabca\n4 4\n"},
           {"4\ncoolforsez\ncadafurcie\ncodeforces\nforcescode\n", "1\ncode\n"},
       }) {
    const auto [boldest, bold] = last_two_formats({sample});
    EXPECT_FALSE(boldest.check(unlike)) << guess_formats({sample}, accepts_anything).back();
    EXPECT_TRUE(bold.check(unlike)) << sample;
  }
}

TEST(Guessing, StartsWithTheOrderOfShortArraysAndDropsItLater) {
  const auto formats = guess_formats({"3\n5 10 15\n", "3\n0 5 15\n"}, accepts_anything);
  EXPECT_TRUE(parsed(formats.front()).check("3\n15 5 10\n"));
  EXPECT_FALSE(parsed(formats.at(formats.size() - 2)).check("3\n15 5 10\n"));
}

TEST(Guessing, KeepsTheOrderOfRangesButNotThatOfSmallAndLargeValues) {
  const Format ranges = last_two_formats({"6\n20 30\n21 40\n22 50\n27 70\n40 60\n80 100\n"}).first;
  EXPECT_TRUE(ranges.check("1\n30 20\n"));
  const Format items =
      last_two_formats({"6\n20 300\n21 400\n22 500\n27 700\n40 600\n80 100\n"}).first;
  EXPECT_FALSE(items.check("1\n30 20\n"));
}

TEST(Guessing, TakesAValueThatCannotGrowForAPosition) {
  const std::string truth =
      "n in 1..1e5, q in 1..1e5\nn of a in 0..1e9\nrepeat q, one of:\n"
      " 1, i in 1..n, x in 0..1e9\n 2, l in 1..n, r in l..n";
  const Examples samples = {"8 4\n3 2 4 5 1 1 5 3\n2 1 4\n2 5 6\n1 3 1\n2 1 4\n"};
  const std::string boldest = guess_formats(samples, validator_of(truth)).back();
  EXPECT_FALSE(parsed(boldest).check("5 1\n1 1 1 1 1\n1 5 70\n")) << boldest;
  EXPECT_TRUE(parsed(boldest).check("5 1\n1 1 1 1 1\n1 6 70\n")) << boldest;
}

TEST(Guessing, AllowsEqualValuesBesideZerosInTheEnd) {
  std::string sample = "12\n";
  for (int test = 1; test <= 12; ++test) sample += "5\n0 700 0 " + std::to_string(test) + " 90\n";
  const std::vector<std::string> formats = guess_formats({sample}, accepts_anything);
  EXPECT_THAT(formats.front(), HasSubstr("distinct except 0"));
  EXPECT_FALSE(parsed(formats.back()).check("1\n4\n0 0 7 7\n")) << formats.back();
}

TEST(Guessing, TriesLargeValuesBeforeSizesAtWhichTheReferenceIsSlow) {
  const auto is_short = [](std::string_view input) { return count_tokens(input) < 500; };
  const std::vector<std::string> formats =
      guess_formats({"4\n5 3 5 7\n"}, {.runs_cleanly = accepts_anything, .ends_quickly = is_short});
  EXPECT_EQ(formats.at(formats.size() - 2), "n in 1..100\nn of a in 0..1e9\n");
  EXPECT_EQ(formats.back(), "n in 1..100000\nn of a in 0..1e9\n");
}

TEST(Guessing, KeepsToTheNamesThatTheReferenceKnows) {
  const auto boldest = [](const AcceptsInputs& runs_cleanly) {
    return guess_formats({"3\nAntonia 5\nBerta 7\nAntonia 9\n"}, runs_cleanly).back();
  };
  EXPECT_THAT(boldest(validator_of(R"(n in 1..99
repeat n: s in {"Antonia", "Berta"}, k in 0..1e9)")),
              HasSubstr(R"({"Antonia", "Berta"})"));
  EXPECT_THAT(boldest(accepts_anything), HasSubstr("a-z]"));
}

TEST(Guessing, TakesNoValueThatHasGrownLargeForAPosition) {
  const std::string truth = "n in 1..1e5, m in 1..1e5\nn of a in 0..1e9\nm of b in 0..1e5";
  const std::string boldest =
      guess_formats({"9 2\n30 20 40 50 10 10 50 30 70\n4 3\n"}, validator_of(truth)).back();
  EXPECT_FALSE(parsed(boldest).check("2 1\n30 20\n70000\n")) << boldest;
}

TEST(Guessing, KeepsASquareBoardSquare) {
  EXPECT_THAT(
      guess_formats({"2\n#...\n..#.\n....\n.##.\n\n....\n#..#\n....\n...#\n"}, accepts_anything)
          .back(),
      HasSubstr("repeat t:\n  repeat 4:\n    s in [#.]{4}"));
}

TEST(Guessing, StartsFromASingleTest) {
  EXPECT_THAT(guess_formats({"3\n2\n5 6\n1\n7\n3\n9 8 5\n"}, accepts_anything).front(),
              HasSubstr("t in 1..3"));
}

TEST(Guessing, LearnsARuleThatTheReferenceAssertsAndKeepsTheLayout) {
  const auto is_in_order = [](const std::string& input) {
    std::istringstream values(input.substr(input.find('\n')));
    const std::vector<int> a{std::istream_iterator<int>(values), {}};
    return std::ranges::is_sorted(a, std::greater());
  };
  const auto runs_cleanly = [&](std::span<const std::string> inputs) {
    std::vector<bool> answers;
    std::ranges::transform(inputs, std::back_inserter(answers), is_in_order);
    return answers;
  };
  const auto formats = guess_formats({"7 3\n9 9 8 6 6 2 2\n", "5 1\n4 4 4 4 4\n"}, runs_cleanly);
  EXPECT_THAT(formats.front(), HasSubstr("n of a"));
  EXPECT_THAT(formats.back(), AllOf(HasSubstr("n in 1..100000"), HasSubstr("nonincreasing")));
}

TEST(Guessing, KeepsOnesAndTwosValidAsCodesAndAsPositions) {
  EXPECT_THAT(guess_formats({"2\n1 2\n", "6\n2 1 1 2 2 1\n"}, accepts_anything).back(),
              HasSubstr("a <= 2"));
}

TEST(Guessing, InTheEndRepeatsValuesBelowAPlainLimit) {
  const std::vector<std::string> formats =
      guess_formats({"6 20\n20 4 3 8 11 0\n", "2 7\n1 7\n"}, accepts_anything);
  EXPECT_THAT(formats.front(), HasSubstr("0..k, distinct"));
  EXPECT_THAT(formats.back(), testing::Not(HasSubstr("distinct")));
}

TEST(Guessing, InTheEndLetsARangeBeOneElementLong) {
  const std::vector<std::string> formats =
      guess_formats({"6 3\n1 4\n2 6\n2 3\n"}, accepts_anything);
  EXPECT_THAT(formats.front(), HasSubstr("l < r"));
  EXPECT_THAT(formats.back(), HasSubstr("l <= r"));
}

TEST(Guessing, TakesNoRealForAWordOfAGivenLength) {
  EXPECT_THAT(guess_formats({"3\n0.9\n0.5\n0.8\n"}, accepts_anything).front(),
              HasSubstr("0.5..0.9"));
}

TEST(Guessing, TellsCountsFromWordsOfSigns) {
  EXPECT_THAT(guess_formats({"3\n2\n<>\n5\n<<><>\n3\n>>>\n"}, accepts_anything).front(),
              HasSubstr("s in [<>]{"));
}

TEST(Guessing, TellsAFewQueriesApartByTheirFirstWord) {
  const Examples samples = {"5 4\n9 8 7 8 9\n1 3 60\n2 2 5\n1 5 20\n2 1 4\n"};
  const Format boldest = parsed(guess_formats(samples, accepts_anything).back());
  EXPECT_FALSE(boldest.check("5 2\n1 1 1 1 1\n1 2 500\n2 1 5\n"));
  EXPECT_TRUE(boldest.check("5 2\n1 1 1 1 1\n1 2 500\n2 1 500\n"));
}

TEST(Guessing, KeepsQueriesOffTheWallsUntilTheLastFormat) {
  const Examples samples = {"2 3 2\n#.#\n.##\n1 2\n2 1\n", "3 3 3\n##.\n#..\n##.\n3 3\n2 2\n1 3\n"};
  const auto [boldest, bold] = last_two_formats(samples);
  EXPECT_FALSE(bold.check("2 3 2\n#.#\n.##\n1 2\n2 1\n"));
  EXPECT_TRUE(bold.check("2 3 2\n###\n.##\n1 2\n2 1\n"));
  EXPECT_FALSE(boldest.check("2 3 2\n###\n.##\n1 2\n2 1\n"));
}

TEST(Guessing, InTheEndDropsWhatOneSmallSampleShowsByChance) {
  for (const auto& [sample, other] : std::vector<std::pair<std::string, std::string>>{
           {"5\n4\n0 1 0 0\n3\n0 0 1\n5\n1 0 0 0 0\n2\n1 0\n6\n1 1 0 1 0 1\n", "1\n2\n0 0\n"},
           {"8\ncat\ndog\ncar\ncow\nbat\nant\nbee\nfox\n", "2\nox\nhorse\n"},
           {"3\nx1\ny2\nz3\n", "2\nxy\n12\n"},
           {"7 4\n2 1\n3 6\n5 1\n1 7\n", "3 3\n1 2\n2 3\n3 1\n"},
           {"3 4\n1 2 6\n1 3 2\n3 2 3\n1 3 4\n", "3 2\n1 2 6\n3 2 4\n"},
       }) {
    EXPECT_FALSE(last_two_formats({sample}).first.check(other)) << sample;
  }
}

TEST(Guessing, KeepsTheFirstCornerOfAGridButNotTheLastAlone) {
  const std::string empty_rows = "0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n";
  Examples first;
  Examples last;
  for (const char* row : {"0 1 0 0 0\n", "0 0 1 0 0\n", "0 0 0 0 0\n"}) {
    first.push_back("5 5\n1 0 0 0 0\n" + empty_rows + row);
    last.push_back("5 5\n" + (row + empty_rows) + "0 0 0 0 1\n");
  }
  EXPECT_THAT(guess_formats(first, accepts_anything).back(), HasSubstr("1 at (1, 1)"));
  const std::vector<std::string> formats = guess_formats(last, accepts_anything);
  EXPECT_THAT(formats.front(), HasSubstr("1 at ("));
  EXPECT_THAT(formats.back(), Not(HasSubstr("1 at (")));
}

TEST(Guessing, StartsWithGraphsWhoseFirstVertexReachesAll) {
  EXPECT_THAT(guess_formats({"3 4\n1 2 6\n1 3 2\n3 2 3\n1 3 4\n"}, accepts_anything).front(),
              HasSubstr("path from 1 to all"));
}

TEST(Guessing, VariesWordsWhoseSignMayStandAnywhere) {
  EXPECT_FALSE(last_two_formats({"1?22\n", "?\n", "7\n"}).first.check("??17\n"));
  const Examples lists = {"1,20,3,\n", "45,6,\n", "7,\n"};
  EXPECT_TRUE(parsed(guess_formats(lists, accepts_anything).back()).check("00\n"));
}

TEST(Guessing, KeepsAPositionAboveZeroAndBitsBelowTwo) {
  const Examples samples = {"3 2\n0 1 1\n1 0 0\n1 1 0\n", "2 1\n0 1\n1 1\n"};
  const Format boldest = last_two_formats(samples).first;
  EXPECT_FALSE(boldest.check("2 2\n0 0\n0 1\n"));
  EXPECT_TRUE(boldest.check("2 0\n0 0\n0 1\n"));
  EXPECT_TRUE(boldest.check("2 2\n0 0\n0 2\n"));
}

TEST(Guessing, DropsARuleAlthoughTheReferenceRefusesOtherInputs) {
  const Examples samples = {"3 5\n", "1 9\n", "7 7\n", "5 8\n"};
  const auto formats =
      guess_formats(samples, validator_of("a in 0..1e9, b in 0..1e9, (a+b) % 3 != 0"));
  EXPECT_TRUE(parsed(formats.front()).check("7 6\n"));
  EXPECT_FALSE(parsed(formats.back()).check("7 6\n"));
}

TEST(Guessing, TriesNewShortWordsOnlyLater) {
  const auto formats = guess_formats(Examples{"3\nXL\nXXL\nM\n"}, accepts_anything);
  EXPECT_TRUE(parsed(formats.front()).check("3\nXL\nLX\nM\n"));
  EXPECT_FALSE(parsed(formats.back()).check("3\nXL\nLX\nM\n")) << formats.back();
}

TEST(Guessing, DoubtsAShortPermutationInTheEnd) {
  const auto formats = guess_formats(Examples{"5\n1 2 3 4 5\n"}, accepts_anything);
  EXPECT_FALSE(parsed(formats.back()).check("2\n7 7\n")) << formats.back();
}

TEST(Guessing, TriesTheHoursThatEveryClockHas) {
  const Format last = last_two_formats({"04:30 1\n", "08:17 2\n"}).first;
  EXPECT_FALSE(last.check("12:00 1\n"));
  EXPECT_TRUE(last.check("13:00 1\n"));
}

TEST(Guessing, DoesNotTakeADateForATime) {
  const auto formats = guess_formats(Examples{"1996:03:09\n", "2038:12:31\n"}, accepts_anything);
  EXPECT_TRUE(parsed(formats.back()).check("1999:00:45\n")) << formats.back();
}

TEST(Guessing, StaysWhereTheReferenceWorks) {
  const auto reference = validator_of("n in 2..150\nn of a in 1..2000\n");
  EXPECT_EQ(guess_formats(Examples{"4\n5 3 5 7\n"}, reference).back(),
            "n in 2..100\nn of a in 1..1000\n");
}

TEST(Guessing, AsksTheReferenceWhichNumberIsTheCount) {
  const Examples sample = {"3 3\n70 50 70\n"};
  for (const char* truth :
       {"n in 1..9, k in 1..9\nn of a in 1..99\n", "k in 1..9, n in 1..9\nn of a in 1..99\n"}) {
    const Format guessed = parsed(guess_formats(sample, validator_of(truth)).back());
    EXPECT_EQ(!guessed.check("2 1\n5 6\n"), truth[0] == 'n') << truth;
  }
}

TEST(Guessing, AsksTheReferenceWhetherAOneIsACount) {
  const auto reference = validator_of("k in 1..99, n in 1..99\nrepeat n: a in 1..99, b in 1..99\n");
  const std::string boldest =
      guess_formats(Examples{"20 1\n5 7\n", "30 1\n9 4\n"}, reference).back();
  EXPECT_FALSE(parsed(boldest).check("20 2\n5 7\n9 4\n")) << boldest;
}

// A reference that reads n and k, and then as many words as `wanted` gives for them.
ReadsInput reader_of(int (*wanted)(int n, int k)) {
  return [wanted](std::string_view input) {
    std::istringstream words{std::string(input)};
    int n = 0;
    int k = 0;
    words >> n >> k;
    const auto given = std::distance(std::istream_iterator<std::string>(words), {});
    if (given == wanted(n, k)) return Reading::exact;
    return given > wanted(n, k) ? Reading::too_little : Reading::too_much;
  };
}

TEST(Guessing, TakesTheLayoutThatTheReferenceReadsExactly) {
  const auto boldest = [](const char* sample, const ReadsInput& reads) {
    return parsed(guess_formats(Examples{sample}, accepts_anything, reads).back());
  };
  const ReadsInput reads_pairs = reader_of([](int n, int /*k*/) { return 2 * n; });
  const char* const square = "3 2\n10 70\n50 20\n30 90\n";
  EXPECT_FALSE(boldest(square, reads_pairs).check("2 1\n10 70\n50 20\n"));
  const ReadsInput reads_grid = reader_of([](int n, int k) { return n * k; });
  EXPECT_FALSE(boldest(square, reads_grid).check("2 1\n10\n50\n"));
  const ReadsInput reads_three = reader_of([](int /*n*/, int /*k*/) { return 3; });
  EXPECT_FALSE(boldest("3 8\n10 70 50\n", reads_three).check("4 8\n10 70 50\n"));
}

TEST(Guessing, PrefersALayoutThatIsSeldomReadToOneThatIsMisread) {
  const ReadsInput reads_grid = reader_of([](int n, int k) { return n * k; });
  const ReadsInput mostly_crashes = [&, asked = 0](std::string_view input) mutable {
    const Reading reading = reads_grid(input);
    return reading == Reading::exact && ++asked % 5 != 0 ? Reading::unknown : reading;
  };
  const auto formats =
      guess_formats({"3 2\n10 70\n50 20\n30 90\n"}, accepts_anything, mostly_crashes);
  EXPECT_FALSE(parsed(formats.back()).check("2 1\n10\n50\n")) << formats.back();
}

TEST(Guessing, InTheEndListsEdgesEitherWayRound) {
  const auto [boldest, bold] = last_two_formats({"7\n1 2\n1 3\n2 4\n2 5\n3 6\n6 7\n"});
  EXPECT_FALSE(bold.check("3\n2 3\n1 2\n"));
  EXPECT_FALSE(boldest.check("3\n3 2\n2 1\n"));
  EXPECT_TRUE(boldest.check("3\n1 2\n2 1\n"));
}

TEST(Guessing, DoubtsTheOrderOfAnArrayThatOnlyCountsUp) {
  EXPECT_FALSE(last_two_formats({"10\n1 2 3 4 5 6 7 8 9 10\n"}).first.check("3\n7 2 7\n"));
  EXPECT_TRUE(last_two_formats({"10\n1 3 4 7 9 12 15 16 20 31\n"}).first.check("3\n7 2 7\n"));
}

TEST(Guessing, AddsNoLettersToAMap) {
  const Format boldest = last_two_formats({"3 4\n#a.b\n.c#d\ne.f#\n"}).first;
  EXPECT_FALSE(boldest.check("3 4\n#f.e\n.d#c\nb.a#\n"));
  EXPECT_TRUE(boldest.check("3 4\n#a.b\n.c#d\ne.fz\n"));
}

TEST(Guessing, TakesOnlyAUsualMarkForTheEndOfOneSample) {
  const std::string fruit = "apple\nmelon\npeach\nplum\ncherry\nlemon\ngrape\n";
  EXPECT_FALSE(last_two_formats({fruit + "fig\n"}).first.check(fruit + "lime\n"));
  EXPECT_TRUE(last_two_formats({fruit + "END\n"}).first.check(fruit + "lime\n"));
}

TEST(Guessing, KeepsTheQueriesAboutAWord) {
  const Examples sample = {"()()()()\n8\n1 8\n2 7\n3 6\n4 5\n1 2\n2 3\n5 8\n6 7\n"};
  EXPECT_FALSE(parsed(guess_formats(sample, accepts_anything).back()).check("()()\n1\n1 4\n"));
}

std::vector<std::size_t> odd_ones(const Examples& examples) {
  std::vector<std::size_t> positions;
  for (const OddExample& odd : find_odd_examples(examples)) positions.push_back(odd.position);
  return positions;
}

TEST(OddExamples, AreThoseThatSpoilWhatTheOthersShare) {
  EXPECT_THAT(odd_ones({"3\n7 8 9\n", "90\n4 4 1 2\n", "2\n5 9\n"}), ElementsAre(1));
  EXPECT_THAT(odd_ones({"", "3\n7 8 9\n", "2\n5 9\n"}), ElementsAre(0));
  Examples graphs = outputs_of("n in 5..20, m in 3..10\ngraph n with m edges, simple\n", 20);
  EXPECT_THAT(odd_ones(graphs), IsEmpty());
  graphs[7].resize(graphs[7].size() - 6);
  EXPECT_THAT(odd_ones(graphs), ElementsAre(7));
  EXPECT_THAT(odd_ones({"3\nabc\n", "2\nab\n", "4\nabcdef\n"}), IsEmpty());
}

TEST(OddExamples, IncludeAllThatEndInDots) {
  const std::string cut = std::string(300, 'a') + "...\n";
  EXPECT_THAT(odd_ones({cut, "abc\n", cut}), ElementsAre(0, 2));
  EXPECT_THAT(odd_ones({cut, "a.c\n", cut}), IsEmpty());
}

}  // namespace
}  // namespace refute
