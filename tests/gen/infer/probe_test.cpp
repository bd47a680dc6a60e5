#include "gen/infer/probe/probe.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "gen/infer/probe/limit_search.h"
#include "gen/infer/probe/prober.h"
#include "tests/gen/infer/examples.h"

namespace refute {
namespace {

void expect_found(std::string_view narrow, std::string_view truth) {
  EXPECT_EQ(probe_format(outputs_of(narrow, 60), validator_of(truth)).value().text, truth)
      << narrow;
}

TEST(LimitSearch, FindsAnyLimitAndUsualOnesQuickly) {
  const std::vector<std::int64_t> landmarks = {1000, 1'000'000'000, INT64_MAX};
  for (const auto& [limit, most_questions] : std::vector<std::pair<std::int64_t, int>>{
           {200'000, 10}, {999'999'999, 10}, {-7, 20}, {1'048'575, 45}, {INT64_MAX - 1, 15}}) {
    int questions = 0;
    const auto is_within = [&, top = limit](std::int64_t number) {
      ++questions;
      return number <= top;
    };
    EXPECT_EQ(inference::find_largest(-50, landmarks, is_within), limit);
    EXPECT_LE(questions, most_questions) << limit;
  }
}

TEST(Probing, WidensRangesBothWays) {
  expect_found("n in 4..9\nn of a in 1..9\n", "n in 0..3000\nn of a in -1e9..5e17\n");
  expect_found("a in 1.00..2.00\n", "a in -10.00..1000.00\n");
}

TEST(Probing, FindsThatShortNumbersStandForLongOnesOrForDigits) {
  for (const char* truth : {"a in 1..10^1000-1\nb in 1..9\n", "a in 1-10^30..10^30-1\nb in 1..9\n",
                            "a in [0-9]{1..50}\nb in 1..9\n", "a in [0-9]{4..6}\nb in 1..9\n",
                            "a in 0..999999\nb in 1..9\n"}) {
    EXPECT_EQ(probe_format(Examples{"1234\n3\n", "9070\n1\n"}, validator_of(truth)).value().text,
              truth);
  }
}

TEST(Probing, FindsThatBothEndsOfARangeAreLongNumbers) {
  const std::string truth = "a in 1..10^100-1, b in 1..10^100-1, a <= b\n";
  EXPECT_EQ(probe_format(Examples{"1 10\n", "25 400\n"}, validator_of(truth)).value().text, truth);
}

TEST(Probing, TakesNoLimitOnDigitsFromAValidatorThatOnlyReadsANumber) {
  for (const char* lax : {"a in 0..10^4300-1", "s in [0-9]{1..2e6}"}) {
    const ProbedFormat probed = probe_format(Examples{"1234\n", "9\n"}, validator_of(lax)).value();
    EXPECT_EQ(probed.text, "a in 0..1e9\n");
    EXPECT_THAT(probed.unlimited_values, testing::ElementsAre("a"));
  }
}

TEST(Probing, TakesNoLeadingZerosFromAValidatorThatAllowsAnyNumberOfThem) {
  const AcceptsInputs plain = validator_of("a in 1..999999");
  const AcceptsInputs accepts = [&](std::span<const std::string> inputs) {
    Examples without_zeros;
    for (const std::string& input : inputs)
      without_zeros.push_back(input.substr(std::min(input.find_first_not_of('0'), input.size())));
    return plain(without_zeros);
  };
  EXPECT_EQ(probe_format(Examples{"1234\n", "9\n"}, accepts).value().text, "a in 1..999999\n");
}

TEST(Probing, TakesNoStringOfDigitsFromANumberThatMayBeNegative) {
  const AcceptsInputs accepts = [](std::span<const std::string> inputs) {
    Examples without_signs;
    for (const std::string& input : inputs)
      without_signs.push_back(input.substr(input.starts_with('-') ? 1 : 0));
    return validator_of("s in [0-9]{1..40}")(without_signs);
  };
  EXPECT_EQ(probe_format(Examples{"1234\n", "9\n"}, accepts).value().text,
            "a in 1-10^40..10^40-1\n");
}

TEST(Probing, FindsThatTheEndsOfARangeMayBeEqualInALongList) {
  expect_found("n in 20..30\nrepeat n: a in 1..1e6, b in 1..1e6, a < b\n",
               "n in 20..100\nrepeat n:\n  a in 1..1e9, b in 1..1e9, a <= b\n");
}

TEST(Probing, FindsFixedNamesBesideSignedNumbers) {
  const std::string truth = R"(n in 1..50
repeat n:
  s in {"Antonia", "Berta"}, w_1 in [+\-] & w_2 in 1..80
)";
  EXPECT_EQ(probe_format(Examples{"3\nAntonia +5\nBerta -7\nAntonia +2\n"}, validator_of(truth))
                .value()
                .text,
            truth);
}

TEST(Probing, FindsFixedNamesInSeveralColumns) {
  const std::string truth = R"(n in 1..50
repeat n:
  s in {"apple", "pear"}, w in {"blue", "green", "red"}, s2 in {"any", "apple", "pear"}
)";
  const Examples samples = {"3\napple red any\npear blue apple\napple green any\n"};
  EXPECT_EQ(probe_format(samples, validator_of(truth)).value().text, truth);
}

TEST(Probing, FindsThatLaterWordsNameThoseOfAnEarlierList) {
  const Examples samples = {"3\nleo kiki eden\n2\neden\nleo\n"};
  for (const char* rule : {", (count w in s) >= 1", ", (count w in s) >= (count w in w)", ""}) {
    const std::string truth =
        std::string("n in 1..50\nn of s in [a-z]{1..20}\nm in 1..50\nrepeat m:\n") +
        "  w in [a-z]{1..20}" + rule + "\n";
    const std::string found = probe_format(samples, validator_of(truth)).value().text;
    for (const char* input : {"2\nz abcdefghijklmnopqrst\n1\nabcdefghijklmnopqrst\n",
                              "2\nz y\n2\nz\nz\n", "2\nz y\n1\nx\n"})
      EXPECT_EQ(!parsed(found).check(input), !parsed(truth).check(input)) << found << input;
  }
}

TEST(Probing, TakesNoGraphFromNumbersThatAreSmallByChance) {
  const Examples samples = {"4 9\n8 9\n2 4\n7 1\n6 3\n"};
  for (const char* truth : {"n in 1..50, k in 1..20\nrepeat n: a in 1..3000, b in 1..3000",
                            "n in 1..50, k in 1..1e9\nrepeat n: a in 1..k, b in 1..k"}) {
    const Format found = parsed(probe_format(samples, validator_of(truth)).value().text);
    for (const char* input : {"1 5\n3000 3000\n", "1 1000000000\n999999999 1\n"})
      EXPECT_EQ(!found.check(input), !parsed(truth).check(input)) << truth << input;
  }
}

TEST(Probing, KeepsAGraphWhoseVerticesTheValidatorOnlyReads) {
  const auto lax =
      validator_of("m in 1..50, n in 2..2147483647\nrepeat m: 2 of v in 1..2147483647");
  const std::string probed = probe_format(Examples{"4 9\n8 9\n2 4\n7 1\n6 3\n"}, lax).value().text;
  EXPECT_TRUE(parsed(probed).check("1 5\n3000 1\n")) << probed;
  EXPECT_TRUE(parsed(probed).check("1 1000000000\n2 1\n")) << probed;
}

TEST(Probing, FindsPercentages) {
  const AcceptsInputs accepts = validator_of("n in 1..100\nn of a in 1..100\nsum a = 100");
  const Format found = parsed(probe_format(Examples{"3\n35 50 15\n"}, accepts).value().text);
  EXPECT_FALSE(found.check("5\n1 96 1 1 1\n"));
  EXPECT_TRUE(found.check("2\n50 49\n"));
}

TEST(Probing, FindsHowManyDecimalsAreAllowed) {
  expect_found("a in 1.0..2.0\n", "a in 0.0000..5.0000\n");
  expect_found("a in 0.3..0.6\n", "a in 0.0001..0.9999\n");
  EXPECT_EQ(
      probe_format(Examples{"1.5\n"}, validator_of("a in 1..2 with 12 decimals")).value().text,
      "a in 1.000000..2.000000\n");
}

TEST(Probing, TriesNewRulesOnlyWithinTheirBudget) {
  const auto with_budget = [](std::size_t rule_bytes) {
    const Examples samples = {"2\n", "40\n"};
    const AcceptsInputs accepts = validator_of("a in 2..40, a % 2 = 0");
    inference::Prober prober(samples, accepts, {.rule_bytes = rule_bytes});
    inference::Draft draft = choose_layout(samples, prober, inference::Structure::evident).value();
    add_missing_rules(draft, prober);
    return draft.text();
  };
  EXPECT_EQ(with_budget(1000), "a in 2..40, a % 2 = 0\n");
  EXPECT_EQ(with_budget(0), "a in 2..40\n");
}

TEST(Probing, GoesPastAZeroThatIsNotAllowed) {
  expect_found("a in 1..9\n", "a in -500..1000, a != 0\n");
}

TEST(Probing, RepeatsNoLinesForAValidatorThatIgnoresWhatFollows) {
  const auto reads_one_line = [](std::span<const std::string> inputs) {
    Examples firsts;
    for (const std::string& input : inputs) firsts.push_back(input.substr(0, input.find('\n')));
    return validator_of("a in 1..50")(firsts);
  };
  EXPECT_EQ(probe_format(Examples{"7\n"}, reads_one_line).value().text, "a in 1..50\n");
}

TEST(Probing, ReachesWhatSmallSamplesHideByChance) {
  struct Problem {
    Examples samples;
    std::string truth;
    std::string unlike_samples;
  };
  for (const auto& [samples, truth, unlike_samples] : std::vector<Problem>{
           {{"e4\n"}, "a in [a-k] & b in 1..9", "k9\n"},
           {{"5\n7\n9\n8\n6\n9\n", "9\n7\n6\n5\n8\n7\n"},
            "repeat 1..99 until end: a in 1..9",
            "9\n9\n"},
           {{"4 4\n5 9 7 8\n1 2 10\n2 3 7\n1 4 12\n2 1 6\n"},
            "n in 1..9, m in 1..9\nn of a in 1..9\nrepeat m: b in 1..n, c in 1..n, w in 1..99",
            "3 1\n1 2 3\n3 1 5\n"},
           {{"8\n1 5\n2 6 7\n1 9\n2 5 5\n2 8 6\n1 7\n1 6\n2 9 8\n"},
            "n in 1..9\nrepeat n: k in 1..9, k of a in 1..9",
            "1\n3 1 2 3\n"},
           {{"5 5\n1 2 3 4 5\n1 3 6\n2 2 5\n1 5 2\n2 3 5\n2 1 1\n"},
            ("n in 1..99, q in 1..99\nn of a in 1..999\nrepeat q, one of:\n"
             " 1, i in 1..n, x in 1..999\n 2, l in 1..n, r in l..n"),
            "3 2\n7 9 8\n1 3 900\n1 2 1\n"},
           {{"2 1 7\n11 9\n"},
            "n in 1..6, k in 1..9, x in 1..9\nn of a in 1..50",
            "3 1 7\n4 5 6\n"},
           {{"3 9\n1 9 4\n2 7 3\n8 10 5\n"},
            "n in 1..50, k in 1..99\nrepeat n: a in 1..99, b in 1..99, c in 1..99",
            "1 9\n1 2 3\n"},
           {{"3 2\n11 17 15\n12 14\n80 60 70\n"},
            "n in 1..9, m in 1..9\nn of a in 10..19\nm of b in 10..19\nm+1 of c in 50..99",
            "1 2\n11\n12 13\n50 51 52\n"},
           {{"5 1\n2 5 1 4 3\n", "5 2\n2 5 1 4 3\n", "5 9\n2 5 1 4 3\n"},
            "n in 5..50, k in 1..9\nn of a in 1..999, distinct",
            "6 1\n9 1 2 700 4 5\n"},
           {{"3\n1 4\n1 2\n1 6\n"},
            "n in 1..9\nrepeat n: k in 1..12, k of a in 1..12, distinct",
            "1\n12 1 2 3 4 5 6 7 8 9 10 11 12\n"},
           {{"2\n2\n1 70\n2 50\n3\n2 90\n1 60\n1 80\n"},
            "t in 1..9\nrepeat t:\n n in 1..99\n repeat n: kind in 1..2, x in 1..99",
            "1\n1\n2 7\n"},
           {{"3\n1 2 3 4\n", "4\n1 1 2 2 3\n"},
            "n in 1..9\nn+1 of a in 1..position",
            "3\n1 2 3 4\n"},
           {{"5\n-1 1 2 3 4\n"},
            "n in 2..30\nn of p in -1..n, p != 0, p < position\ncount -1 in p = 1",
            "20\n-1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 19\n"},
           {{"2\n5\nabcdefghijklmno\n3\nxyzxyz\n"},
            "t in 1..9\nrepeat t:\n k in 2..20\n s in [a-z]{1..40}, |s| % k = 0",
            "1\n20\naaaaaaaaaaaaaaaaaaaa\n"},
           {{"1\n3\n5 9 7\n"},
            "t in 1..9\nrepeat t:\n n in 1..9\n n of a in 1..9",
            "2\n1\n5\n1\n6\n"},
           {{"5\n3 1 2 5 4\n"}, "n in 5..50\nn of a in 1..999, distinct", "5\n9 1 2 700 4\n"},
           {{"2 3 5\n", "11 33 99\n"},
            "a in 1..99, b in 1..99, c in 1..99, a != b, b != c",
            "9 5 1\n"},
           {{"4 4\n1 2\n3 2\n1 3\n2 4\n"},
            "n in 2..9, m in 1..30\ngraph n with m edges, simple",
            "3 3\n1 2\n2 3\n3 1\n"},
           {{"1\n2\n3\n105\n"}, "repeat 1..50 until end: a in 1..300", "7\n"},
           {{"3 5\n7 9 8\n"},
            "repeat 1..9 until end:\n n in 1..9, k in 1..9\n n of a in 1..9",
            "1 5\n7\n1 5\n7\n"},
           {{"7 4\n1 2 2\n1 3 3\n1 6 1\n2 4 1\n2 5 1\n3 7 1\n"},
            "n in 2..99, k in 1..9\ntree n, w in 1..99",
            "3 1\n3 1 50\n2 1 9\n"},
           {{"3\n1 2 1\n3 2 1\n1 3 1\n"},
            "n in 1..99\nrepeat n: a in 1..3, b in 1..3, c in 1..3, a != b",
            "8\n1 2 1\n1 2 1\n1 2 1\n1 2 1\n1 2 1\n1 2 1\n1 2 1\n3 1 2\n"},
           {{"4 9\nabcd\nbcda\ncdab\ndabc\n"},
            "n in 1..50, k in 1..9\nrepeat n: s in [a-z]{1..9}",
            "2 1\na\nabcdefghi\n"},
           {{"1?\n", "0\n"},
            "s in [01?]{1..40}\ncount \"?\" in s <= 1",
            "?" + std::string(39, '1') + "\n"},
           {{"3 3\n1\n2\n3\n1\n2\n4\n0 0\n"},
            ("repeat until \"0 0\":\n n in 1..500, m in 1..500\n"
             " repeat n: a in 1..999, increasing\n repeat m: b in 1..999, increasing"),
            "1 4\n700\n5\n6\n7\n8\n0 0\n"},
           {{"5 7\n0 1 7\n0 3 5\n1 2 8\n1 3 9\n1 4 7\n2 4 5\n3 4 15\n"},
            "n in 1..99, m in 0..200\ngraph n with m edges from 0, w in 0..99, loopless, connected",
            "9 8\n1 0 1\n2 0 1\n3 0 1\n4 0 1\n5 0 1\n6 0 1\n7 0 1\n8 0 1\n"},
           {{"55-50+40\n", "10+20+30+40\n"},
            ("s in [+\\-0-9]{1..50}, s[1] != \"+\", s[1] != \"-\", s[1] != \"0\"\n"
             "count \"-\" in s <= 1"),
            "12-3\n"},
           {{"3 4\n"}, "n in 1..60, k in 1..2^n", "60 1000000000000000000\n"},
       }) {
    const std::string probed = probe_format(samples, validator_of(truth)).value().text;
    EXPECT_FALSE(parsed(probed).check(unlike_samples)) << probed;
  }
}

TEST(Probing, FindsTheLimitOfAListWhoseValuesHaveAnUnknownRule) {
  const Examples samples = {"3\n5 9 7\n"};
  const auto accepts = validator_of("n in 1..3000\nn of a in 1..50, a % 7 != 6");
  EXPECT_THAT(probe_format(samples, accepts).value().text, testing::HasSubstr("n in 1..3000"));
}

TEST(Probing, FindsThatTwoColumnsShareNoValue) {
  const auto accepts = validator_of(
      "n in 1..300\nrepeat n: a in 1..1e9, distinct, b in 1..1e9, distinct, a < b, (count a in b) "
      "= 0, (count b in a) = 0");
  EXPECT_THAT(
      probe_format(Examples{"3\n5 8\n2 4\n3 9\n"}, accepts).value().text,
      testing::AllOf(testing::HasSubstr("n in 1..300"), testing::HasSubstr("(count a in b) = 0")));
}

TEST(Probing, KeepsTheLayoutIfTheValidatorIgnoresWhatFollows) {
  const auto reads_two_lines = [](std::span<const std::string> inputs) {
    Examples starts;
    for (const std::string& input : inputs)
      starts.push_back(input.substr(0, input.find('\n', input.find('\n') + 1)));
    return validator_of("k in 2..999, n in 2..50\nn of a in 0..k-1, increasing")(starts);
  };
  const Examples samples = {"20 3\n5 10 15\n", "20 3\n0 5 15\n"};
  const std::string probed = probe_format(samples, reads_two_lines).value().text;
  EXPECT_FALSE(parsed(probed).check("9 5\n0 1 2 3 8\n")) << probed;
}

TEST(Probing, KeepsTheLayoutIfTheValidatorTakesTooFewValuesAndTooMany) {
  const auto reads_what_is_there = [](std::span<const std::string> inputs) {
    std::vector<bool> answers;
    for (const std::string& input : inputs) {
      std::istringstream words(input);
      std::int64_t left = 0;
      bool is_valid = words >> left && left >= 1 && left <= 50;
      for (std::int64_t a = 0; left-- > 0 && words >> a;) is_valid &= a >= 1 && a <= 1000;
      answers.push_back(is_valid);
    }
    return answers;
  };
  EXPECT_THAT(
      probe_format(Examples{"3\n5 9 7\n", "4\n15 2 70 8\n"}, reads_what_is_there).value().text,
      testing::StartsWith("n in 1..50\nn of a in 1..1000\n"));
}

TEST(Probing, KeepsTheBlankLineOfOneSampleIfTheValidatorAsksForIt) {
  const auto wants_blank_line = [](std::span<const std::string> inputs) {
    std::vector<bool> answers = validator_of("n in 1..9\nn of a in 1..9")(inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i)
      answers[i] = answers[i] && inputs[i].find("\n\n") != std::string::npos;
    return answers;
  };
  EXPECT_EQ(probe_format(Examples{"3\n\n5 9 7\n"}, wants_blank_line).value().text,
            "n in 1..9\nblank line\nn of a in 1..9\n");
}

TEST(Probing, AddsNoRuleForRejectionsThatItCannotExplain) {
  const ProbedFormat probed =
      probe_format(Examples{"3 9 30\n", "20 7 15\n"},
                   validator_of("a in 1..99, b in 1..99, c in 1..99, (a+b+c) % 7 = 0"))
          .value();
  EXPECT_TRUE(probed.has_unknown_rule);
  EXPECT_EQ(probed.text.find('<'), std::string::npos) << probed.text;
}

TEST(Probing, KeepsASizeThatIsReallyFixed) {
  const std::string truth = "n in 3..3\nn of a in index n, permutation\n";
  EXPECT_EQ(probe_format(Examples{"3\n2 3 1\n", "3\n3 1 2\n"}, validator_of(truth)).value().text,
            truth);
}

TEST(Probing, NamesAFixedNumberThatTheLayoutDoesNotTakeForACount) {
  const auto accepts = validator_of("k in 7..7, x in 1..50");
  EXPECT_THAT(probe_format(Examples{"7 20\n"}, accepts).value().fixed_counts,
              testing::ElementsAre("a"));
}

TEST(Probing, TiesNoCountToALengthInsideAnEarlierList) {
  expect_found("n in 2..4\nn of s in [a-z]{2..9}\nm in 2..3\nm of a in 1..9\n",
               "n in 1..50\nn of s in [a-z]{1..20}\nm in 1..50\nm of a in 1..99\n");
}

TEST(Probing, DropsRulesThatTheGeneratorKeptByChance) {
  expect_found("n in 2..9\nn of a in 1..n, sorted\n", "n in 1..500\nn of a in 1..1e6\n");
  expect_found("n in 2..9\nn of a in 1..99, increasing\n",
               "n in 1..500\nn of a in 1..1e6, distinct\n");
  expect_found("n in 2..9\ntree n, u < v\n", "n in 1..300\ntree n\n");
}

TEST(Probing, FindsBoundsThatFollowACount) {
  expect_found("n in 6..9\nn of a in 1..3\n", "n in 1..700\nn of a in index n\n");
  expect_found("n in 4..6, m in 5..6\ngraph n with m edges, simple, connected\n",
               "n in 2..1000, m in 1..2000\ngraph n with m edges, simple, connected\n");
}

TEST(Probing, FindsLimitsOnSumsAndProducts) {
  expect_found("t in 1..3\nrepeat t:\n  n in 1..9\n  n of a in 20..99\n",
               "t in 1..100\nrepeat t:\n  n in 1..1000\n  n of a in 1..99\nsum n <= 3000\n");
  expect_found("n in 2..5, m in 2..6\nrepeat n:\n  s in [#.]{m}\n",
               "n in 1..1000, m in 1..1000, n*m <= 5000\nrepeat n:\n  s in [#.]{m}\n");
}

TEST(Probing, AddsNoLimitThatASampleBreaks) {
  const Examples samples = {"4 5\n#..#.\n.##..\n#...#\n.#.#.\n", "2 3\n#..\n.##\n"};
  // It stands for a rule that needs code, and that no large random grid keeps.
  const auto takes_few_grids = [&](std::span<const std::string> inputs) {
    std::vector<bool> valid =
        validator_of("n in 1..9, m in 1..9, n*m <= 9\nrepeat n: s in [#.]{m}")(inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) valid[i] = valid[i] || inputs[i] == samples[0];
    return valid;
  };
  const std::string probed = probe_format(samples, takes_few_grids).value().text;
  EXPECT_FALSE(parsed(probed).check(samples[0])) << probed;
}

TEST(Probing, LengthensAWordThatEndsInAMark) {
  expect_found("s in [LR]{3..8} & mark in [Q]\n", "s_1 in [LR]{1..100} & s_2 in [Q]\n");
}

TEST(Probing, WidensAlphabets) { expect_found("s in [ab]{3..8}\n", "s in [?a-z]{1..100}\n"); }

TEST(Probing, StopsAtModestLimitsIfTheValidatorHasNone) {
  const ProbedFormat probed =
      probe_format(outputs_of("s in [ab]{3..8}\na in 5..20, b in -9..3e9\n", 60), accepts_anything)
          .value();
  EXPECT_EQ(probed.text, "s in [a-z]{1..200000}\na in 1..1e9, b in -1e9..1e18\n");
  EXPECT_EQ(probed.unlimited_sizes, std::vector<std::string>{"|s|"});
}

}  // namespace
}  // namespace refute
