#include "gen/infer/infer.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>

#include "gen/text.h"
#include "tests/gen/infer/examples.h"

namespace refute {
namespace {

// Without the comments at its top.
std::string inferred(const Examples& examples) {
  std::string text = infer_format(examples).value();
  while (text.starts_with('#')) text.erase(0, text.find('\n') + 1);
  return text;
}

TEST(Inference, RecoversAFormatFromItsOutputs) {
  for (const char* format : {
           "n in 1..20\nn of a in -50..50, sorted\n",
           "n in 0..9\nn of a in 1..99, distinct\nk in -5..5\n",
           "n in 2..20\nn of a in index n, permutation\n",
           "n in 2..20\nn of a in 0..99, distinct except 0\n",
           "n in 1..9\ns in [01]{6*n}\n",
           "n in 2..20\ntree n, a in 1..99\n",
           "n in 2..20\nn-1 of a in 1..n-1, a <= position\n",
           "n in 5..20, m in 3..10\ngraph n with m edges from 0, simple\n",
           "n in 2..8, m in 2..9\nrepeat n:\n  s in [#.S]{m}\ncount \"S\" in s = 1\n",
           "n in 2..8\nrepeat n:\n  s in [01]{n}\n",
           "t in 1..5\nrepeat t:\n  n in 1..9, k in 1..9, n >= k\n  n of a in 1..99\n",
           "repeat 1..5 until \"0\":\n  n in 1..9\n  n of (a in 1..99, b in 1..99)\n",
           "repeat 1..9 until end:\n  n in 1..9, n of a in 1..99\n",
           ("n in 2..30\nq in 1..20\nrepeat q, one of:\n  1, a in index n, b in 0..999\n"
            "  2, l in index n, r in index n, l <= r\n"),
           "n in 1..20\nrepeat n, one of:\n  \"pop\"\n  \"push\", a in 1..99\n",
           "a in 0.00..9.99, b in 0..10^30-1\n",
       }) {
    EXPECT_EQ(inferred(outputs_of(format)), format);
  }
}

TEST(Inference, TakesTheCountOfAFewRecordsForTheirLimitOnlyIfTheyReachIt) {
  const std::string lines = "9\n1 2\n7 3\n4 7\n2 6\n5 1\n7 2\n3 6\n6 4\n";
  EXPECT_THAT(inferred({lines + "2 5\n"}), testing::HasSubstr("a in 1..7, b in 1..7"));
  EXPECT_THAT(inferred({lines + "2 9\n"}), testing::HasSubstr("graph n"));
}

TEST(Inference, FindsTheStructureThatHeldInEveryExample) {
  for (const char* format : {
           "n in 2..6\nrepeat n, symmetric, diagonal 0:\n  n of a in 10..99\n",
           "n in 2..9\nrepeat n, symmetric, diagonal 0:\n  n of a in 1..99\nn of b in 1..99\n",
           "n in 3..6\nrepeat n, symmetric, diagonal \"0\":\n  s in [01]{n}\n",
           "s_1 in 0..23 with 2 digits & \":\" & s_2 in 0..59 with 2 digits\n",
           "a in 2..97, prime\n",
           "a in 1..37, a % 4 = 1\n",
           "s_1 in 1..31 with 2 digits\n",
           "s_1 in [EI] & s_2 in [NS] & s_3 in [FT] & s_4 in [JP]\n",
           "n in 1..9\nn of (s_1 in 1..30 & s_2 in [BR])\n",
           "s_1 in [DLRU]{4..9} & \".\"\n",
           "s_1 in [A-E] & s_2 in [a-z]{2..9}\n",
           "\"(\" & s_1 in 1..9 & s_2 in [*+] & s_3 in 1..9 & \")\"\n",
           "s in [a-z]{2..26}, distinct letters\n",
           "s in [a-z]{2..30}, |s| % 2 = 0\n",
           "n in 2..20, k in 1..6\ns in [a-f]{n}, first k letters\n",
           "a in {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096}\n",
           "n in 2..20\ntree n from 0, rooted, v != 0\n",
           "s in [()]{2..20}, balanced\n",
           "n in 1..20\nn of a in {1, 5, 10}\n",
           "n in 3..9, s in [a-c]{n}\n",
           "repeat 20:\n  s in [#.]{4}\ncount \"#\" in s = 10\n",
           "n in 2..9\ns in [a-c]{2*n}\n",
           "s in [a-z]{2..9}\nw in [a-z]{|s|}\n",
       }) {
    EXPECT_EQ(inferred(outputs_of(format, 100)), format);
  }
}

TEST(Inference, FindsLayoutsWhoseLinesDependOnTheirRound) {
  for (const char* format : {
           "n in 2..9\nrepeat n:\n  position of a in 10..99\n",
           "n in 2..9\nrepeat n-1:\n  n-position of a in 10..99\n",
           "n in 1..9\nn of a in 10..99\nm in 2..9\nrepeat m:\n  k in 1..9\n  k of b in 10..99\n",
           "n in 1..9\nn of m in 1..9\nrepeat n:\n  m of a in 10..99\n",
           "n in 2..20\nrepeat n/2:\n  a in 30..99, b in 30..99\n",
           "n in 2..9\nn*(n-1)/2 of a in 10..99\n",
           "n in 1..5\nn*n of a in 30..99\n",
           "n in 2..9\nrepeat n-2:\n  a in 30..99, b in 30..99\n",
           "n in 1..9\nn-1 of a in 10..99\nn of b in 100..199\n",
           "n in 1..9\nrepeat n:\n  m in 1..9, m of a in 10..19, b in 10..99\n",
           "n in 1..9\nrepeat n:\n  m in 1..9, a in 10..99, m of b in 10..19\n",
           "n in 1..9\nn of s in [OX], k in 10..99\n",
           "n in 2..5, m in 2..5, k in 2..5\nrepeat m*k:\n  n of s in [OX]\n",
           "n in 2..5, m in 2..5\nrepeat 2*n+1:\n  s in [#.]{2*m+1}\n",
           ("n in 2..9, k in 10..99\nrepeat n:\n  a in 30..99, b in 30..99\n"
            "  s in [a-z]{1..9}\n  c in 10..99\n"),
           "n in 2..9\nrepeat n:\n  a in 10..99, 0..5 of b in index n, -1\n",
           "t in 1..5\nrepeat t:\n  n in 2..9\n  repeat n:\n    0..5 of a in index n, 0\n",
           "n in 1..9\nk in 10..99, n-1 of (s in [*/], a in 10..99)\n",
           "n in 1..9, m in 1..9\nrepeat m:\n  a in 10..99, n of s in [OX]\n",
           "t in 1..3\nrepeat t:\n  blank line\n  repeat 8:\n    s in [#.]{8}\n",
           "n in 2..9\nn of a in 10..99\nblank line\nrepeat n:\n  b in 10..99, c in 10..99\n",
           "t in 1..5\nrepeat t:\n  blank line\n  n in 1..9\n  n of a in 10..99\n",
       }) {
    EXPECT_EQ(inferred(outputs_of(format)), format);
  }
}

TEST(Inference, FindsListsInsideTheRoundsOrTheTests) {
  for (const char* format : {
           ("n in 2..6\nn of a in 10..99\nrepeat n:\n  m in 0..4\n"
            "  repeat m:\n    b in 10..99, c in 10..99\n"),
           ("n in 2..6, k in 10..99\nrepeat n:\n  s in [a-z]{1..9}, m in 1..4\n"
            "  repeat m:\n    w in [a-z]{1..9}\n"),
           ("t in 1..3\nrepeat t:\n  n in 2..4\n  repeat n:\n    m in 1..4\n"
            "    repeat m:\n      a in 10..19\n"),
           "n in 2..6, k in 10..99\nrepeat n:\n  m in 0..5, a in 10..99\n  m of b in 10..19\n",
           "t in 1..5\nrepeat t:\n  repeat 1..9 until \"0\":\n    a in 10..19\n",
           ("t in 1..5\nrepeat t:\n  a in 10..99\n  repeat 1..9 until \"0 0\":\n"
            "    b in 10..12, c in 10..12\n  d in 10..99\n"),
       }) {
    EXPECT_EQ(inferred(outputs_of(format)), format);
  }
}

TEST(Inference, FindsTheClosingLinesOfTheTestsInOneSample) {
  EXPECT_THAT(inferred({"3\n7\n2\n10\n0\n20\n29\n31\n0\n42\n41\n40\n37\n20\n0\n"}),
              testing::HasSubstr("repeat t:\n  repeat 3..5 until \"0\""));
  const std::string commands =
      "t in 2..5\nrepeat t:\n  repeat 1..9 until \"END\", one of:\n    \"ADD\", a in 1..99\n    "
      "\"POP\"\n";
  EXPECT_EQ(inferred(outputs_of(commands)), commands);
}

TEST(Inference, FindsLinesThatTheFirstTestNeverHas) {
  const Examples counted = {"3\n0\n2\n31 45\n52 60\n1\n77 38\n", "2\n0\n3\n35 41\n92 66\n40 40\n"};
  EXPECT_THAT(inferred(counted), testing::HasSubstr("repeat t:\n  n in 0..3\n  repeat n"));
  const Examples closed = {"1\n3\n31 45\n52 60\n2\n77 38\n0\n", "1\n4\n35 41\n92 66\n40 40\n0\n"};
  EXPECT_THAT(inferred(closed), testing::HasSubstr("until \"0\":\n  n in 1..4\n  repeat n-1"));
}

TEST(Inference, TakesNoBlankLinesFromAPastedFile) {
  const Examples clean = outputs_of("t in 3..5\nrepeat t:\n  n in 1..9\n  n of a in 10..99\n");
  Examples pasted;
  for (const std::string& example : clean) {
    std::string& text = pasted.emplace_back("\n");
    for (const char letter : example) text += letter == '\n' ? "\r\n\r\n" : std::string(1, letter);
  }
  EXPECT_EQ(inferred(pasted), inferred(clean));
}

// The truth accepts all that the learned format makes, and so each rule must have been found.
TEST(Inference, MakesOnlyInputsThatKeepTheRulesOfTheExamples) {
  for (const char* truth : {
           "n in 3..9, m in 3..9\nrepeat n, border \"#\": s in [#.]{m}",
           "n in 2..9\nrepeat n, 0 at (1, 1), 0 at (n, n): n of a in 0..9",
           "n in 2..9, r in index n, c in index n\nrepeat n, \".\" at (r, c): s in [#.]{n}",
           "n in 3..9, k in 1..5\nrepeat n: s in [.K]{n}\ncount \"K\" in s = k",
           "n in 3..12\nrepeat n, convex, clockwise: x in 0..99, y in 0..99",
           "a in 1..25, b in 1..25, a*b <= 25",
           "n in 3..40, k in 1..n/3",
           "k in 1..6, x in 1..2^k-1",
           "a in 2..30, prime, b in 2..30, prime, a != b",
           "n in 1..6, m in 1..6\nn*m of a in 10..99",
           "n in 1..20\nn of (x in 1..8, y in 1..8), distinct (x, y)",
           "t in 2..9\nrepeat t: n in 1..9, s in [01?]{n}",
           "n in 1..9, m in 1..9\nrepeat n: s in [#.1]{m}\nx in 1..n, y in 1..m",
           "n in 2..20\nn of a in index n, a != position",
           "n in 1..15\nn of a in 0..30, sum a <= 30",
           "n in 1..20, m in 1..9\nrepeat m: l in index n, r in l..n, k in 1..r-l+1",
           "t in 2..9\nrepeat t: a in 1..20, b in 1..20, c in |a - b|+1..min(a+b-1, 20)",
           "n in 2..20, m in 1..20\ntree n\nrepeat m: a in index n, b in index n",
           "n in 1..9\nx in 1..99, y in 1..99\nrepeat n: a in 1..x, b in 1..y",
           "n in 1..9\nrepeat n: s in [ab]{1..9}, w in [ab]{|s|}",
           "n in 1..9\nrepeat n:\n  s in [a-z]{1..9}\n  w in [a-z]{|s|..20}",
           "n in 1..9\nrepeat n: s in [a-e], w in [a-e], s != w",
           R"(repeat 5: s in {"ann", "bob", "cy"}, w in {"ann", "bob", "cy"}, s != w)",
           "n in 1..5\n2^n of a in 10..99",
           "n in {2, 4, 8, 16}\nn of a in 10..99",
           "n in 1..9\nn of a in 1..999\nn of b in 1..a",
           "n in 1..9\nn of a in 1..999\nk in 1..(sum a)",
           "n in 1..9, m in 1..9\nn of a in 1..999\nrepeat m: b in (min a)..999",
           "n in 2..9, k in 1..n\nn of a in 0..1\nsum a >= k",
           "n in 1..9, m in 1..9, k in 1..max(n, m)\nrepeat n: s in [ab]{m}",
           "a in 1..4, b in 1..4, k in 10..99, x in 1..4, y in 1..4, |a - x| + |b - y| > 0",
           "n in 1..9, k in 2..20\nn of a in -k..k",
           "n in 1..9\nrepeat n: a in 0..3, b in 0..3, a+b > 0",
           "n in 2..5, m in 1..9\nrepeat m: r in index n, c in index n, r+c > 2",
           "a in 1..99, b in 1..99, gcd(a, b) = 1",
           "a in -9..9, |a| >= 2",
           "n in 1..30\nfirst in [1-9] & rest in [0-9]{n-1}",
           "n in 2..9\nrepeat 9, one of:\n 0, i in 1..n, x in 1..99\n 1, 3 of k in 1..n",
           R"(repeat 9: s in [ABC]{3..20}, count "A" in s >= 1, count "C" in s = 1)",
           "n in 2..20\ntree n, rooted, v != 1",
           "n in 2..20\nn-1 of p in 1..n, acyclic",
           "n in 1..9\nrepeat n: a in 0..18446744073709551615",
           "repeat 6, symmetric, diagonal 0: 6 of a in 1..99",
           "t in 1..3\nrepeat t:\n  repeat 8, \".\" at (8, 1): s in [#.]{8}",
           "n in 2..20\nn of p in index n, acyclic",
           "n in 2..20\nrepeat n: p in -1..n-1, acyclic, w in 1..99\ncount -1 in p = 1",
           "n in 5..20, m in 1..30\ngraph n with m edges, simple, max degree 3",
           "n in 2..20, m in 1..30\ngraph n with m edges, directed, simple, path from 1 to all",
           R"(repeat 9: s in [_ab]{1..9}, s[1] != "_", s[|s|] != "_")",
           "s in [01?]{1..30}\ncount \"?\" in s <= 1",
           "n in 2..30, n % 2 = 0\ns in [ab]{n}\ncount \"a\" in s = n/2",
           "n in 3..9, k in 1..9\nrepeat n: n of a in 0..2\ncount 2 in a >= k",
           "n in 1..9\nn of a in 1..99\nn of b in 1..99\nsum b = (sum a)",
           "n in 1..20\nn of a in 1..99\nn of b in 1..99, (count b in b) <= (count b in a)",
           "n in 1..20\nn of a in -1..n, a != 0, a < position\ncount -1 in a = 1",
           "a in 1..9, b in 1..9, c in a*b..99",
           "k in 1..20, n in 1..9\nn of a in 3..k+2",
           "n in 1..20, m in 1..n\nn of c in index m\n(count distinct c) = m",
           ("n in 1..20\nrepeat n, one of:\n 1, x in 1..999\n"
            " 2, y in 1..999, (count y in y) <= (count y in x)"),
           "m in 1..9, k in 1..9\nrepeat m+k, one of:\n 1, x in 1..99\n 2\n(count 1) = m",
           "n in 2..20, m in 0..n-1\ngraph n with m edges from 0, rooted",
           "a in [a-h] & b in 1..8\nc in [a-h] & d in 1..8",
           "n in 1..9\nrepeat n: h in 1..4 & \":\" & m in 1..4, distinct (h, m)",
           "a in 0..100, b in 0..100-a, c in 0..100-a-b, d in 0..100, d = 100-a-b-c",
           "n in 1..9, k in 4..99\nrepeat n: a in 1..k, b in 1..k/a",
           "n in 1..20\nrepeat n: a in 1..n+1",
           "n in 9..30, m in 1..9\ns in 1..n, t in 1..n, s != t\nrepeat m: a in 1..n, b in 1..n",
           "a in 1..30, b in a..min(a+4, 30)",
           "n in 2..9\ns in [.a-n]{n}, s[1] != \".\"",
           "n in 1..9, m in 1..9\nrepeat n: a in position..position, m of b in 0..99",
           "n in 1..9\nfirst in [a-z]{1..9}\nrepeat n-1: s in [a-z]{|first|}",
           "s in [ab]{1..3}\nw in [ab]{1..3}, s != w",
           "n in 1..9\nrepeat n: l in (last r)+1..99, r in l..99",
           ("n in 1..9, m in 1..9\nrepeat n: s in [a-z]{1..5}, distinct\n"
            "repeat m: w in [a-z]{1..5}, (count w in s) = 1"),
           "n in 1..9\nn of a in 1..20\nk in 1..20, (count k in a) = 0",
           "n in 1..9\n2*n of a in 1..20, distinct",
           "n in 2..9\nrepeat 2*n: a in 1..n, (count a in a) <= 2",
           ("n in 1..20\nrepeat n, one of:\n 1, x in 1..99\n 2, (count 2) < (count 1)\n"
            " 3, (count 2) < (count 1)"),
           "n in 1..20\nrepeat n, one of:\n \"add\", x in 1..30\n \"ask\"\ndistinct (x)",
           ("n in 2..9, m in 2..9, q in 1..9\nrepeat n: s in [#.]{m}\n"
            "repeat q: r in index n, c in index m, s[r][c] = \".\""),
           "t in 1..9\nrepeat 9*t: a in 0..9, b in 0..9",
           "t in 1..9\nrepeat 3*t: s in [.OX]{3}",
           "n in 1..9\nrepeat n: s in [BR]{position}",
           "n in 1..9\nrepeat n: a in index n, permutation\nrepeat n: b in index n, permutation",
           ("n in 1..9\nrepeat n: s in [a-z]{2..5}, distinct\n"
            "repeat n: w in [a-z]{2..5}, distinct, (count w in s) = 1"),
           "n in 2..9\nrepeat n: k in 0..n-1, k of v in index n, distinct, v != (count k)+1",
           "n in 2..9\nrepeat n: w in 20..99, k in 0..4, k of v in index n from 0, v != (count k)",
           "repeat 9: d in 1..31, m in 1..12, d <= 30 + (m + m/8) % 2, d <= 28 + 3*|m - 2|",
           "n in 2..11\na in 0..n-1, b in 0..n-1-a, c in 0..n-1-a-b, d in 0..n, d = n-1-a-b-c",
           "n in 1..20, k in 30..99, a in 0..n, b in 0..n-a, c in 0..n, c = n-a-b",
           "n in 2..9\nrepeat n: n of a in 0..1\nr in 0..n-1, c in 0..n-1, a[r+1][c+1] = 0",
           "repeat 9: a in 1..500, b in 2*a..1000",
           "n in 3..40, k in 1..(n-1)/3",
           "n in 1..80, m in 1..n, c in 1..n, n <= m*c",
           "n in 2..16, k in 1..7, n <= 2^k",
           "repeat 9: x in 0..255, k in 1..8, x < 2^k",
           "a in 1..1e12, b in a..a+777777",
           "a in 1..5e6\nb in 1..5e6/a",
           "a in 1..10^30-1\nb in 1..10^30-1, a <= b",
           "repeat 5: a in 0..10^30-1, b in 0..10^30-1, a > b",
           "n in 1..9\nrepeat n:\n  k in 1..50, m in 0..5\n  m of a in 1..k",
           "n in 1..9\nrepeat n: k in 1..50, m in 1..5, m of a in 1..k",
           "n in 2..9\nrepeat n:\n  k in 1..50, m in 1..5\n  repeat m: a in 1..k, b in 60..99",
           "n in 2..20\nrepeat n: a in -9..9\na[1] = 0, a[n] = 0",
           "k in 30..60, n in 2..20\nn of a in 1..k, increasing\na[n] = k",
           "n in 2..20\nn of a in 0..3\na[n] != 0",
           "n in 2..4, m in 2..4\nrepeat n: m of a in 0..2\ncount 0 in a >= 3",
           "n in 2..20\nn of a in 1..4, a != (last a)",
           "n in 2..20\nrepeat n: a in index n, permutation, b in index n, permutation",
           "n in 2..20, m in 1..20\ngraph n with m edges, simple, path from 1 to n",
           ("n in 2..20, m in 1..20, s in 0..n-1, t in 0..n-1\n"
            "graph n with m edges from 0, directed, simple, path from s to t"),
       }) {
    const std::string learned = inferred(outputs_of(truth));
    const Format judge = parsed(truth);
    for (const std::string& input : outputs_of(learned, 100))
      ASSERT_FALSE(judge.check(input)) << truth << "\n\n" << learned << "\n" << input;
  }
}

TEST(Inference, FindsSeveralTestsOfManyQueries) {
  const std::string format =
      "t in 1..5\nrepeat t:\n  n in 20..30, k in 1..99\n  repeat n, one of:\n    \"add\", a in "
      "10..99\n    \"ask\"\n";
  EXPECT_EQ(inferred(outputs_of(format)), format);
}

TEST(Inference, KeepsNamesWholeIfAnotherListUsesThem) {
  Examples examples;
  for (const std::string& names : outputs_of("repeat 400: c in [A-Z] & s in [a-z]{5..7}", 40)) {
    const std::string_view listed = trim_end(names);
    examples.push_back(
        fmt::format("400 1\n{}7 {}\n", names, listed.substr(listed.rfind('\n') + 1)));
  }
  EXPECT_THAT(inferred(examples), testing::HasSubstr("(count w in s) >= 1"));
}

TEST(Inference, GivesTwoListsOfOneKindTheirCountsInOrder) {
  const std::string learned =
      inferred(outputs_of("n in 1..9, m in 0..9, k in 0..9\nrepeat m: a in 1..n, b in 1..n\nrepeat "
                          "k: c in 1..n, d in 1..n"));
  EXPECT_THAT(learned, testing::ContainsRegex("repeat m.*repeat k"));
}

TEST(Inference, RoundsALimitOnADistanceOnlyIfItIsSeldomMet) {
  Examples ranges;
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const std::int64_t left = random.between(1, 900'000'000);
    ranges.push_back(std::to_string(left) + " " +
                     std::to_string(left + random.between(0, 999'990)) + "\n");
  }
  EXPECT_THAT(inferred(ranges), testing::HasSubstr("b-a <= 999999"));
  for (int left = 1; left <= 20; ++left)
    ranges.push_back(std::to_string(left) + " " + std::to_string(left + 999'990) + "\n");
  EXPECT_THAT(inferred(ranges), testing::HasSubstr("b-a <= 999990"));
}

TEST(Inference, TakesNoQuoteForATag) {
  const Examples examples = {"4\n\" 1\nx 1 2\n\" 3\nx 4 5\n"};
  EXPECT_FALSE(parsed(infer_format(examples).value()).check(examples[0]));
}

// The search draws from the learned format, so a rule that is not there would hide inputs from it.
TEST(Inference, FindsNoRuleBetweenIndependentValues) {
  for (const char* format : {
           "n in 1..20, m in 1..20\nn of a in 0..30\nrepeat m:\n  b in 0..30, c in 0..30\n",
           "n in 1..9, m in 1..9\nrepeat n:\n  s in [a-c]{1..3}\nrepeat m:\n  w in [a-c]{1..3}\n",
           ("n in 2..9, m in 2..9\nrepeat n:\n  s in [#.]{m}\nk in 1..9\n"
            "repeat k:\n  a in index n, b in index m\n"),
           "n in 1..20\nrepeat n, one of:\n  1, a in 1..9\n  2\n  3\n",
       }) {
    EXPECT_EQ(inferred(outputs_of(format)), format);
  }
}

TEST(Inference, TakesNoLimitFromValuesThatOnlyShareTheirScale) {
  Examples examples;
  for (const char* most : {"10", "1000", "1e6"}) {
    const std::string format = fmt::format("n in 8..12\nn of a in {0}/2..{0}\nk in 1..{0}", most);
    for (const std::string& example : outputs_of(format, 100)) examples.push_back(example);
  }
  EXPECT_THAT(inferred(examples), testing::Not(testing::HasSubstr("(sum a)")));
}

TEST(Inference, RoundsALimitOnlyToAUsualOne) {
  const auto up_to = [](int most) {
    Examples examples;
    for (int i = 0; i < 100; ++i) examples.push_back(std::to_string(most - i * 9973) + "\n");
    return inferred(examples);
  };
  EXPECT_THAT(up_to(999307), testing::HasSubstr("..1e6"));
  EXPECT_THAT(up_to(1048576), testing::HasSubstr("..1048576"));
}

TEST(Inference, DoesNotTieAValueToACountThatItDoesNotFollow) {
  Examples examples;
  for (int i = 0; i < 100; ++i) {
    const int count = 4 + i % 7;
    examples.push_back(std::to_string(count) + "\n");
    for (int row = 0; row < count; ++row)
      examples.back() += std::to_string(1 + (i + row * row) % 4) + "\n";
  }
  EXPECT_THAT(inferred(examples), testing::HasSubstr("a in 1..4"));
}

TEST(Inference, FindsRulesBetweenValues) {
  const auto learned = [](std::string_view format) { return inferred(outputs_of(format, 100)); };
  EXPECT_THAT(learned("n in 4..9, m in 3..6\nrepeat m: w in 50..99, a in 1..n, b in 1..n, a != b, "
                      "distinct (min(a, b), max(a, b))\n"),
              testing::HasSubstr("distinct (min(l, r), max(l, r))"));
  EXPECT_THAT(learned("n in 2..9, m in n-1..20\nn of a in 50..99\nm of b in 50..99\n"),
              testing::HasSubstr("n-1 <= m"));
  EXPECT_THAT(learned("n in 2..9, k in 20..90\nn of a in 1..90\nsum a = k\n"),
              testing::HasSubstr("sum a = k"));
  EXPECT_THAT(inferred({"May 3\n", "June 20\n"}), testing::HasSubstr("\"December\""));
}

TEST(Inference, FindsRulesAboutAWholeTest) {
  for (const auto& [format, rule] : {
           std::pair("n in 2..9\nn of a in 1..99, (sum a) % 2 = 0\n", "(sum a) % 2 = 0"),
           {"n in 2..4, m in 2..4\nrepeat n: m of a in 1..99\ndistinct (a)\n", "distinct (a)"},
           {"n in 2..9\nn of a in 1..99, (sum a) % 2 = 1\n", "(sum a) % 2 = 1"},
           {"n in 3..9\ns in [01]{n}, s[1] = \"1\"\n", "s[1] != \"0\""},
           {"n in 1..4\nn of a in 0..2\nsum a >= 1\n", "sum a >= 1"},
           {"n in 2..4, m in 2..4\nrepeat n: m of a in 1..1e9\ndistinct (a)\n", "distinct (a)"},
           {"a in 1..9, b in 1..99, b % a = 0\n", "b % a = 0"},
           {"n in 2..9\nrepeat n: a in 1..9, b in 1..99, b % a = 0\n", "b % a = 0"},
           {"q in 5..20\nrepeat q, one of:\n  1, a in 1..99, b in 1..99\n  2, c in 0..(count 1)\n",
            "c <= (count 1)"},
           {"a in 1..99, b in 1..99, (a+b) % 3 = 0\n", "(a+b) % 3 = 0"},
           {"q in 1..9\nrepeat q, one of:\n  1, a in 1..99\n  2\n(count 2) >= 1\n",
            "(count 2) >= 1"},
       }) {
    EXPECT_THAT(inferred(outputs_of(format, 100)), testing::HasSubstr(rule));
  }
}

TEST(Inference, KnowsTheLengthsOfTheMonths) {
  using namespace std::chrono;
  Examples dates;
  for (sys_days day = 2023y / 1 / 1; day < 2024y / 1 / 1; ++day) {
    const year_month_day date(day);
    dates.push_back(fmt::format("{}/{}\n", unsigned{date.day()}, unsigned{date.month()}));
  }
  const Format format = parsed(inferred(dates));
  for (const char* date : {"29/2\n", "31/4\n", "31/6\n", "31/9\n", "31/11\n"})
    EXPECT_TRUE(format.check(date)) << date;
}

TEST(Inference, FindsAGraphWhoseLastVertexHasNoEdgeFromIt) {
  EXPECT_THAT(inferred(outputs_of("n in 6..7, m in 8..9\n"
                                  "graph n with m edges, directed, simple, acyclic, u != n\n")),
              testing::HasSubstr("directed, simple"));
}

TEST(Inference, PrefersACountOfRowsToAnOpenList) {
  EXPECT_THAT(inferred(outputs_of("repeat 1..4 until \"0 0\":\n  k in 50..99, m in 5..9\n"
                                  "  repeat m: a in 1..99, b in 1..99\n",
                                  30)),
              testing::HasSubstr("  repeat n"));
}

TEST(Inference, SaysThatFewSamplesAreAmbiguous) {
  const Examples sample = {"5 2\r\n3 10 4 1 5 \r\n\r\n2 4\r\n1 5"};
  EXPECT_THAT(infer_format(sample).value(), testing::HasSubstr("check each line"));
  EXPECT_THAT(inferred(sample), testing::HasSubstr("n of a in 1..10"));
  EXPECT_THAT(inferred(sample), testing::HasSubstr("repeat m:"));
  EXPECT_FALSE(infer_format({}));
  EXPECT_FALSE(infer_format(Examples{"1\n", ""}));
}

TEST(Inference, PrefersTheUsualLayoutOfOneSmallSample) {
  for (const auto& [sample, layout] : std::vector<std::pair<std::string, std::string>>{
           {"1\n5\n11 30 13 20 8\n", "repeat t:"},
           {"7\n1 2\n1 3\n2 4\n3 4\n3 5\n4 6\n5 7\n", "simple, connected, u < v"},
           {"5 3\n7 4\n0 0\n", "until \"0 0\""},
           {"3\n31 25 57\n14 90 12\n", "\nn of b"},
           {"3\n31 25 57\n14 90 12\n8 77 41\n", "  a in 8..31, b in"},
           {"3 3\n31 25 57\n14 90 12\n8 77 41\n", "  m of a"},
           {"3\n11 12 13 14 15 16\n21 22 23 24 25 26\n31 32 33 34 35 36\n", "  a in 11..31, b in"},
           {"3\n6\n315045\n4\n1100\n7\n1213121\n", "repeat t:\n  n in 4..7\n  s in [0-5]{n}"},
           {"4\n2\n10\n3\n110\n5\n11001\n1\n0\n", "repeat t:\n  n in 1..5\n  s in [01]{n}"},
           {"3\n2\n)(\n6\n()(())\n4\n()((\n", "repeat t:"},
           {"2 2\n40 75\n50 35\n10 45\n40 76\n", "repeat m:"},
           {"2 2\n13\n35\n57\n70\n", "repeat m:"},
           {"4\n9348095\n6297540\n0\n", "until \"0\""},
           {"5\n11 11 13 13\n25 27 27 26 28\n", "n-1 of a"},
       }) {
    EXPECT_THAT(inferred({sample}), testing::HasSubstr(layout));
  }
}

TEST(Inference, GivesEqualCountsTheirUsualRoles) {
  const Learned queries = learn_structure(Examples{"4 4\n9 8 9 7\n1 2\n2 4\n3 3\n1 4\n"});
  EXPECT_TRUE(queries.is_plausible("2 1\n9 8\n1 2\n"));
  const Learned grid = learn_structure(Examples{"3 3\n7 8 9\n9 9 7\n8 7 7\n"});
  EXPECT_TRUE(grid.is_plausible("2 1\n7\n8\n"));
  const Learned graph = learn_structure(Examples{"4 4\n1 2\n3 2\n3 4\n1 3\n"});
  EXPECT_TRUE(graph.is_plausible("2 1\n1 2\n"));
}

TEST(Inference, LearnsFromOneHugeInput) {
  const Examples huge = outputs_of("n in 200000..200000\nn of a in 1..1e9, distinct", 1);
  const Learned learned = learn_structure(huge);
  EXPECT_EQ(learned.outliners.front()(huge[0]).value().axes.at(0).slices.size(), 200'000);
  EXPECT_TRUE(learned.is_plausible("1\n1\n"));
  EXPECT_FALSE(learned.is_plausible("2\n1\n"));
}

TEST(Learning, GuessesKeepTheRulesAndOutlinersDoNot) {
  const Learned learned =
      learn_structure(outputs_of("n in 10..20, k in 1..5\nn of a in 20..90, sorted"));
  EXPECT_TRUE(learned.is_plausible("3 2\n20 20 90\n"));
  for (const char* input : {"3 2\n30 20 90\n", "3 4\n20 20 90\n", "3 2\n1 20 90\n", "1 1\n20\n"}) {
    EXPECT_FALSE(learned.is_plausible(input)) << input;
    EXPECT_TRUE(learned.outliners.front()(input)) << input;
  }
  EXPECT_FALSE(learned.outliners.front()("3 2\n20 20\n"));
}

TEST(Learning, FallsBackOnTheFirstExample) {
  const Learned learned = learn_structure(Examples{"3\n5 6 7\n", ""});
  EXPECT_TRUE(learned.is_plausible("2\n5 6\n"));
  EXPECT_EQ(learn_structure(Examples{"\xFF\n"}).outliners.size(), 1);
}

TEST(LooseOutline, FindsCountsOfWordsLettersAndLines) {
  const std::string input = "4 3\n9 8 7 6\nabcd\n1 1\n1 1\n1 1\n\xED\x95\x9C\n-\n";
  const Outline outline = outline_loosely(input);
  EXPECT_EQ(render(outline), input);
  std::vector<std::string> counted;
  for (const Axis& axis : outline.axes) {
    if (axis.counts.empty()) continue;
    counted.push_back(outline.tokens[axis.counts[0]].text + ":");
    for (const TokenId id : axis.slices[0]) counted.back() += outline.tokens[id].text;
  }
  EXPECT_THAT(counted, testing::UnorderedElementsAre("4:9a", "3:11\n"));
}

}  // namespace
}  // namespace refute
