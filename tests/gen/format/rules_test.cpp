// The rules that go beyond ranges: properties of words and squares, summaries and words of parts.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "gen/format/lister.h"
#include "gen/primes.h"
#include "gen/text.h"
#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

using testing::HasSubstr;

struct Rule {
  std::string format;
  std::string valid;
  std::string invalid;
  std::string why;
};

const std::string kTime = "h in 0..23 with 2 digits & \":\" & m in 0..59 with 2 digits";
const std::string kStack =
    "q in 1..1e5\nrepeat q, one of:\n 1, x in 1..9\n 2, (count 2) < (count 1)";
const std::string kMaze =
    "n in 1..99, m in 1..99\nrepeat n, \"S\" at (1, 1), \"G\" at (n, m): s in [#.S]{m}\ncount "
    "\"S\" in s = 1";
const std::string kNames =
    "n in 2..1e5, m in 1..1e5\nrepeat n: name in [a-z]{1..9}, distinct\n"
    "repeat m: s in [a-z]{1..9}, t in [a-z]{1..9}, (count s in name) = 1, (count t in name) = 1, "
    "s != t";
const std::string kMultiset =
    "q in 1..1e5\nrepeat q, one of:\n \"-\", y in 1..1e9, (count y in y) <= (count y in x)\n"
    " \"+\", x in 1..1e9";
const std::string kFreeCells =
    "n in 1..99, m in 1..99, q in 1..1e5\nrepeat n: s in [#.]{m}\ncount \".\" in s >= 1\n"
    "repeat q: r in index n, c in index m, s[r][c] = \".\"";
const std::string kGraph = "n in 2..1e5, m in 1..1e5\ngraph n with m edges, ";
const std::string kPolygon = "n in 3..1e5\nrepeat n, convex: x in -1e9..1e9, y in -1e9..1e9";

const std::vector<Rule> kRules = {
    {"s in [()]{2..1e5}, balanced", "(())()", "())(", "not balanced"},
    {"n in 1..1e5\ns in [()\\[\\]]{n}, balanced", "4\n([])", "4\n([)]", "not balanced"},
    {"s in [a-z]{1..99}, distinct letters", "bca", "bcb", "a letter twice"},
    {"n in 1..1e5, k in 1..26\ns in [a-z]{n}, first k letters", "3 2\nbab", "3 2\nbac",
     "after the first ones"},
    {"n in 1..99, k in 0..30\nn of c in [Z0-9], first k+1 letters", "2 1\n0 Z", "1 0\n0",
     "after the first ones"},
    {"k in 1..26\ns in [a-z]{1..26}, distinct letters, first k letters", "2\nba", "2\nbc",
     "after the first ones"},
    {"n in 1..5\nrepeat n: s in [a-e]{n}, distinct letters, distinct", "2\nab\nba", "2\nab\nbb",
     "a letter twice"},
    {"s in [a-z]{26}, distinct letters", "qwertyuiopasdfghjklzxcvbnm", "qwertyuiopasdfghjklzxcvbnn",
     "a letter twice"},
    {"n in 1..1e5\nn of a in 1..1e9\nn of b in 1..1e9\nsum b = (sum a)", "2\n1 3\n2 2", "1\n1\n2",
     "the total is 2"},
    {"t in 1..9\nrepeat t:\n n in 1..99\n n of a in 1..n\n repeat n: s in [#.]{n}\n count \"#\" in "
     "s <= (max a)",
     "1\n2\n1 2\n#.\n.#", "1\n2\n1 1\n#.\n.#", "the total is 2"},
    {"n in 1..1e5, m in 1..n\nn of c in 1..m\n(count distinct c) = m", "3 2\n2 1 2", "3 2\n2 2 2",
     "(count distinct c) is 1"},
    {"n in 1..1e5\nrepeat n: c in 1..1e9, x in 1..9\n(count distinct c) <= 2", "2\n7 1\n8 1",
     "3\n7 1\n8 1\n9 1", "is 3"},
    {"n in 2..99, k in 2..n\nrepeat n: n of a in 0..99\n(count distinct a) = k", "2 2\n0 5\n5 5",
     "2 2\n0 5\n5 6", "is 3"},
    {"n in 2..99\nrepeat n: s in [ab]{1..3}\n(count distinct s) >= 2", "2\na\nb", "2\nab\nab",
     "is 1"},
    {"n in 1..1e5\nn of c in 1..(count distinct c)+1", "3\n1 2 3", "3\n1 1 3", "1..2"},
    {"n in 1..9\nrepeat n, one of:\n 1, x in [ab]\n 2, x in 1..9\n(count distinct x) <= 2",
     "2\n1 a\n2 5", "3\n1 a\n2 5\n2 6", "is 3"},
    {"p in 2..1e18, prime", "1000000007", "3215031751", "not a prime"},
    {"n in 1..1e5\nn of p in 2..1e9, prime, distinct", "2\n3 2", "2\n3 3", "a second time"},
    {"n in 1..1e5\nn of p in 0..n, distinct except 0", "3\n0 2 0", "3\n2 0 2", "a second time"},
    {"n in 1..1e5\nn of a in 1..1e9\n(sum a) % 2 = 0", "2\n1 1", "2\n1 2", "(sum a) is 3"},
    {"n in 1..1e5\nn of a in 1..1e9, (sum a) % n = 0", "2\n1 3", "2\n1 2", "(sum a) is 3"},
    {"n in 1..1e5\nn of a in 1..1e9\nn of b in 1..1e9\n(sum b) = (sum a)", "2\n1 3\n2 2", "1\n1\n2",
     "(sum b) is 2"},
    {"n in 1..1e5, k in 1..1e9\nn of a in 1..1e9, (max a) = k", "2 5\n5 1", "1 5\n4", "(max a)"},
    {"n in 1..1e5\nn of a in 1..9\nk in (last a)..(sum a)", "2\n1 2\n3", "2\n1 2\n1", "2..3"},
    {"T in 1..9\nrepeat T:\n 2 of a in 1..9\n k in 1..(max a)", "1\n1 9\n9", "2\n1 9\n9\n1 1\n2",
     "1..1"},
    {"n in 1..1e5\nn of l in 1..99\nn of r in l+1..99", "2\n1 5\n2 6", "2\n1 5\n6 2", "6..99"},
    {"n in 1..1e5\nn of k in 1..1e5\nrepeat n: k of a in 1..9", "2\n1 2\n7\n8 9", "1\n2\n7",
     "found"},
    {"n in 1..1e5\nn of a in 1..2\nn of b in 1..2, a != b", "1\n1\n2", "1\n1\n1", "a != b"},
    {"n in 1..1e5\nn of a in 1..3, a != (last a)", "3\n1 2 1", "3\n1 2 2", "(last a) is 2"},
    {"n in 1..1e5\nrepeat n: l in (last r)+1..1e9, r in l..1e9", "2\n1 2\n3 3", "2\n1 2\n2 3",
     "3.."},
    {kStack, "3\n1 5\n2\n1 5", "3\n1 5\n2\n2", "(count 2) is 1"},
    {"q in 1..1e5\nrepeat q, one of:\n \"add\", c in 1..1e9\n \"take\", k in 1..(sum c)-(sum k)",
     "3\nadd 5\ntake 3\ntake 2", "3\nadd 5\ntake 3\ntake 3", "1..2"},
    {"q in 1..1e5\nrepeat q, one of:\n 1, x in 1..9\n 2\n(count 2) = 1", "1\n2", "1\n1 1", "is 0"},
    {"n in 1..300\nrepeat n, symmetric, diagonal 0: n of w in 1..99", "2\n0 5\n5 0", "2\n0 5\n6 0",
     "instead of 5"},
    {"n in 1..300\nrepeat n, diagonal 0: n of w in 1..99", "2\n0 5\n6 0", "1\n1", "instead of 0"},
    {"n in 1..300\nrepeat n, symmetric, diagonal \"-\": s in [ox]{n}", "2\n-o\no-", "2\n-o\nx-",
     "holds `x`"},
    {"n in 1..1e5\nrepeat n: w in 1..9, a in 1..1e3, b in 1..1e3, distinct (min(a, b), max(a, b))",
     "2\n1 1 2\n1 1 3", "2\n1 1 2\n2 2 1", "must be distinct"},
    {"n in 1..9\nn of (x in 1..3, c in [abc], w in 1..9), distinct (x, c)", "2\n1 a 1 1 b 1",
     "2\n1 a 1 1 a 2", "must be distinct"},
    {"n in 1..1e5\nrepeat n: s in [ab]{1..4}, t in [ab]{1..4}, s != t", "1\na b", "1\nab ab",
     "same"},
    {"n in 1..1e3\nrepeat n: l in 1..10^30, r in 1..10^30, l <= r", "2\n9 10\n7 7", "1\n10 9",
     "r is `9`, too small"},
    {"n in 0..10^40, q in 1..99\nrepeat q: a in -10^40..10^40, b in -10^40..10^40, a < b < n",
     "5 1\n-10 -9", "5 1\n1 5", "too large"},
    {"n in 1..50, m in 1..50\nrepeat n: m of a in 1..n*m\ndistinct (a)", "2 2\n1 2\n4 3",
     "2 2\n1 2\n3 1", "must be distinct"},
    {"n in 3..99, m in 3..99\nrepeat n, border 0: m of a in 1..9", "3 3\n0 0 0\n0 5 0\n0 0 0",
     "3 3\n0 0 0\n0 5 0\n0 0 5", "instead of 0"},
    {"n in 4..99, k in 1..4\nrepeat n, border \"#\": s in [#.K]{n}\ncount \"K\" in s = k",
     "4 1\n####\n#K.#\n#.##\n####", "4 1\n####\nK..#\n#..#\n####", "holds `K`"},
    {"n in 3..99, k in 1..n-2\nrepeat n, border 0: n of a in 0..2\ncount 2 in a = k",
     "3 1\n0 0 0\n0 2 0\n0 0 0", "3 1\n0 0 0\n0 1 0\n0 0 0", "the total is 0"},
    {"n in 1..2\nrepeat n, \"(\" at (1, 2): s in [()]{12}, balanced", "1\n(())()()()()",
     "1\n()()()()()()", "holds `)`"},
    {"n in 3..99\nrepeat n: s in [.#K]{n}, count \"K\" in s = 1\ncount \"#\" in s = 2",
     "3\nK##\nK..\n.K.", "3\nK##\nKK.\n...", "the total is 2"},
    {"n in 2..99\nrepeat n: n of a in 0..9, count 0 in a = 1\ncount 0 in a = n", "2\n0 1\n1 0",
     "2\n0 0\n1 1", "the total is 2"},
    {"n in 2..99, i in index n-1 from 0", "3 1", "3 2", "0..1"},
    {"index in 2..9, i in index-1..9", "3 2", "3 1", "2..9"},
    {kNames, "2 1\nann\nbo\nbo ann", "2 1\nann\nbo\nbo an", "(count t in name) is 0"},
    {kMultiset, "3\n+ 5\n+ 5\n- 5", "4\n+ 5\n+ 6\n- 5\n- 5", "(count y in y) is 2"},
    {"n in 1..1e5\n2*n of a in 1..n, (count a in a) <= 2", "2\n1 2 2 1", "2\n1 1 2 1", "is 3"},
    {"n in 1..1e5\nn of a in 1..2*n\nk in 1..2*n, (count k in a) = 0", "1\n1\n2", "1\n2\n2",
     "is 1"},
    {"n in 1..1e5\nn of a in -1e9..1e9, distinct\nn of b in -1e9..1e9, distinct, (count b in a) = "
     "1",
     "2\n5 -7\n-7 5", "2\n5 -7\n7 5", "is 0"},
    {"T in 1..9\nrepeat T:\n 2 of a in 0..99 with 2 digits\n k in 0..99, (count k in a) > 0",
     "1\n07 09\n7", "2\n07 09\n7\n01 01\n7", "is 0"},
    {kFreeCells, "2 2 1\n#.\n##\n1 2", "2 2 1\n#.\n##\n2 1", "s[r][c] is `#`"},
    {"n in 2..99\nrepeat n: n of a in 0..1\nr in 0..n-1, c in 0..n-1, a[r+1][c+1] = 0",
     "2\n1 0\n1 1\n0 1", "2\n1 0\n1 1\n1 0", "a[r+1][c+1] is 1"},
    {"n in 1..1e5\nn of a in 1..1e9\nrepeat n: i in index n, k in 1..a[i]", "2\n1 5\n2 5\n1 1",
     "2\n1 5\n2 5\n1 2", "outside 1..1"},
    {"n in 2..1e5\ns in [a-c]{n}\nl in index n, r in l..n, s[l] = s[r]", "3\naba\n1 3",
     "3\naba\n1 2", "`b`"},
    {"n in 1..1e5, k in 1..9\nn of a in 1..9, sorted, a[1] <= k", "2 1\n1 9", "2 1\n2 9",
     "a[1] is 2"},
    {"T in 1..9\nrepeat T:\n n in 0..9\n n of a in 1..9\n i in 1..9, a[i] > 0", "1\n1\n5\n1",
     "2\n1\n5\n1\n0\n1", "`a[i]` does not exist"},
    {"n in 2..1e5\ntree n, rooted, v != 1", "3\n3 2\n1 3", "3\n1 2\n3 2", "a second parent"},
    {"n in 2..1e5, m in 0..1e5\ngraph n with m edges from 0, rooted, u < v", "3 1\n1 2",
     "3 2\n0 2\n1 2", "a second parent"},
    {"n in 2..1e5, m in 0..1e5\ngraph n with m edges, directed, rooted", "3 1\n2 1",
     "3 2\n1 2\n2 1", "cycle"},
    {kGraph + "directed, path from 1 to n", "3 2\n2 3\n1 2", "3 2\n3 2\n1 2", "from 1 to 3"},
    {kGraph + "directed, u < v, path from 1 to n", "3 1\n1 3", "3 1\n1 2", "from 1 to 3"},
    {"n in 1..1e9, m in 0..1e5, s in index n, t in index n\ngraph n with m edges, simple, path "
     "from s to t",
     "9 2 1 9\n5 1\n9 5", "9 0 1 9", "from 1 to 9"},
    {kGraph + "directed, acyclic, path from 2 to all", "3 2\n2 3\n3 1", "3 2\n2 3\n1 3",
     "cannot be reached from 2"},
    {kGraph + "directed, u < v, path from all to n", "3 2\n1 3\n2 3", "3 2\n1 2\n1 3",
     "no path to 3"},
    {"n in 1..1e5\ntree n from 0, directed, path from all to 0", "3\n1 2\n2 0", "2\n0 1",
     "no path to 0"},
    {kGraph + "directed, simple, path from all to all", "2 2\n1 2\n2 1", "3 3\n1 2\n2 1\n2 3",
     "no path to 1"},
    {"n in 1..9, m in 0..9, s in 1..9\ngraph n with m edges, path from s to 2", "2 0 2", "2 0 3",
     "path from s to 2"},
    {"n in 1..1e5\ntree n, rooted, v != 5", "2\n1 2", "5\n1 2\n2 3\n3 4\n4 5", "v != 5"},
    {"n in 1..1e5\ntree n, max degree 3", "4\n1 2\n1 3\n1 4", "5\n1 2\n1 3\n1 4\n5 1",
     "vertex 1 degree 4"},
    {kGraph + "simple, connected, max degree 3", "3 3\n1 2\n2 3\n3 1", "5 4\n1 2\n1 3\n1 4\n5 1",
     "degree 4"},
    {kGraph + "max degree 1", "4 2\n1 3\n4 2", "2 1\n2 2", "vertex 2 degree 2"},
    {"n in 1..1e5\nn-1 of p in 1..n, acyclic", "3\n3 1", "3\n3 2", "a cycle"},
    {"n in 1..99\nn of p in 2..9, acyclic", "2\n9 2", "9\n2 2 2 2 2 2 2 2 2", "fewer vertices"},
    {"n in 3..9\nrepeat n, symmetric: s in [ ab]{n}", "3\naba\nb b\naba", "3\naba\na b\naba",
     "holds `a`"},
    {"n in 1..1e5\nn of p in 0..n, acyclic", "3\n3 0 0", "2\n0 2", "a cycle"},
    {"n in 1..1e5\nn of p in index n, acyclic", "3\n3 2 2", "3\n1 1 3",
     "a second vertex is a root"},
    {"t in 1..9\nrepeat t:\n n in 1..1e5\n repeat n: p in -1..n-1, acyclic, w in 1..9\n count -1 "
     "in p = 1",
     "2\n2\n1 1\n-1 1\n2\n-1 1\n0 1", "1\n2\n-1 1\n-1 1", "the total is 2"},
    {"6 of a in 1..6\nrepeat 3, convex: x in 1..6, y in 1..9, (count x in a) >= 1",
     "1 1 1 1 1 2\n1 1\n2 1\n1 2", "1 1 1 1 1 2\n1 1\n3 1\n1 2", "is 0"},
    {"q in 1..99\nrepeat q, one of:\n 1, x in 1..9\n 2, x in 1..9, (count x in x) >= 2",
     "2\n1 5\n2 5", "2\n1 5\n2 6", "is 1"},
    {"n in 1..99\nrepeat 1, 0 at (1, 1): n of a in 1..9, a[1] <= 0", "2\n0 1", "2\n1 1",
     "instead of 0"},
    {kMaze, "1 2\nSG", "1 1\nS", "at (n, m)"},
    {kMaze, "2 2\nS#\n.G", "2 2\nSS\n.G", "the total is 2"},
    {"n in 1..99, r in 1..99, c in index n\nrepeat n, 0 at (r, c): n of a in 1..9",
     "2 2 1\n1 1\n0 1", "1 2 1\n1", "at (r, c)"},
    {"t in 1..9\nrepeat t:\n  blank line\n  a in 1..99", "2\n\n1\n2", "2\n\n1",
     "the end of the input"},
    {kPolygon, "4\n0 0\n1 0\n1 1\n0 1", "4\n0 0\n1 0\n2 0\n0 1", "no corner"},
    {kPolygon, "3\n0 0\n1 0\n0 1", "5\n0 0\n5 3\n-1 3\n4 0\n2 5", "no corner"},
    {"n in 3..1e5\nrepeat n, convex, clockwise: x in 0..99, y in 0..99", "3\n0 0\n0 1\n1 0",
     "3\n0 0\n1 0\n0 1", "in clockwise order"},
    {kTime, "09:05", "9:05", "expected"},
    {kTime, "23:59", "23: 59", "the end of the word"},
    {kTime, "00:00", "24:00", "outside 0..23"},
    {"n in 1..1e5\na in [1-9] & b in [0-9]{n-1}, k in 1..9", "1\n7 1", "1\n71", "end of the word"},
    {"1..1e5 of (a in -99..99 & \"-\" & b in -99..99), 0", "1--2 -3-4 0", "1-2-3 0", "expected"},
    {"a in -1e9..1e9, b in 1..1e9, gcd(a, b) = 1, |a - b| > 1", "-4 9", "4 6", "gcd"},
};

TEST(FormatRules, AreChecked) {
  for (const Rule& rule : kRules) {
    const Format format = parsed(rule.format);
    EXPECT_EQ(format.check(rule.valid).value_or(InputError()).message, "") << rule.format;
    EXPECT_THAT(format.check(rule.invalid).value_or(InputError()).message, HasSubstr(rule.why))
        << rule.format;
  }
}

TEST(FormatRules, AreGeneratedWithVarietyAtEverySize) {
  for (const Rule& rule : kRules) {
    const Format format = parsed(rule.format);
    std::set<std::string> inputs;
    for (std::uint64_t i = 0; i < 62; ++i) {
      Random random(1, i);
      const Generated made = format.generate(random, i < 60 ? Size{1 + i % 20} : Size{400, true});
      ASSERT_EQ(made.obstacle, "") << rule.format << "\ncase " << i;
      ASSERT_FALSE(format.check(*made.input)) << rule.format << "\n" << *made.input;
      EXPECT_EQ(render(*format.outline(*made.input)), *made.input);
      inputs.insert(*made.input);
    }
    EXPECT_GE(inputs.size(), 20) << rule.format;
  }
}

// The most different values in the last line or lines of a few large inputs.
std::size_t most_different_values(const std::string& format, std::size_t skipped_lines) {
  std::size_t most = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Random random(seed);
    const std::string input = parsed(format).generate(random, {3000, true}).input.value();
    std::string_view rest = input;
    for (std::size_t line = 0; line < skipped_lines; ++line) take_line(rest);
    std::set<std::string_view> values;
    while (count_tokens(rest.substr(0, 40)) > 0) values.insert(take_word(rest));
    most = std::max(most, values.size());
  }
  return most;
}

TEST(FormatRules, LookupsReachManyValuesInLargeInputs) {
  EXPECT_GT(most_different_values("3000 of a in 1..1e9, distinct\n"
                                  "3000 of b in 1..1e9, sorted, (count b in a) >= 1",
                                  1),
            1000);
  for (const std::string rule : {"(count b in c) = 0", "b % 2 = 0"}) {
    EXPECT_GT(most_different_values("3000 of a in 1..1e9, distinct\n3000 of c in 1..1e9\n"
                                    "3000 of b in 1..1e9, sorted, " +
                                        rule + ", (count b in a) >= 1",
                                    2),
              1000)
        << rule;
  }
  EXPECT_GT(most_different_values("9000 of a in 1..9000, permutation\n"
                                  "3000 of i in 1..9000, a[i] % 1500 = 0",
                                  1),
            5);
}

TEST(FormatRules, TheTermsOfAQuotientAreNoSizes) {
  const Format format =
      parsed("n in 1..99, m in 1..1e9, k in 1..n*m\ns in [ox]{n}\ncount \"x\" in s >= (k+m-1)/m");
  std::int64_t largest = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Random random(seed);
    const std::string input = format.generate(random, {9}).input.value();
    largest = std::max<std::int64_t>(largest, std::stoll(input.substr(input.find(' '))));
  }
  EXPECT_GT(largest, 1'000'000);
}

TEST(FormatSizes, TheLargestInputOfSingleNumbersIsMostlyAtTheirLimits) {
  for (const auto& [format, limit] :
       {std::pair{"n in 2..2e5", "200000\n"}, {"a in -2e5..0", "-200000\n"}}) {
    int at_limits = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
      Random random(seed);
      at_limits += parsed(format).generate(random, {kLargestCap, true}).input == limit;
    }
    EXPECT_GE(at_limits, 14) << format;
  }
}

TEST(FormatSizes, AValueThatLimitsASizeIsLargeInTheLargestInput) {
  for (const auto& [format, start] : std::vector<std::pair<std::string, std::string>>{
           {"n in 1..1000, m in 0..n\nrepeat m: a in 1..9", "1000 1000\n"},
           {"n in 2..10, m in 1..99, m <= n*(n-1)/2\nrepeat m: a in 1..n", "10 45\n"},
           {"n in 1..2e5, q in 1..9\nrepeat q: a in 1..n", "200000 9\n"},
           {"n in 1..900, m in 1..n\nm of a in 1..n, increasing\n(max a) = n", "900 900\n"},
           {"k in 1..50, n in 1..k, m in 1..n\nm of a in 1..9", "50 50 50\n"},
       }) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      Random random(seed);
      EXPECT_THAT(parsed(format).generate(random, {kLargestCap, true}).input.value(),
                  testing::StartsWith(start));
    }
  }
}

TEST(FormatSizes, RoundsThatMustDifferFillMostOfTheLargestInput) {
  for (const char* rounds : {"repeat k, distinct: a in index n, b in index n",
                             "repeat k: a in 1..n, b in 1..n, distinct (a, b)"}) {
    Random random(1);
    const Format format = parsed("n in 2..60, k in 1..n*n\n" + std::string(rounds));
    const std::string input = format.generate(random, {kLargestCap, true}).input.value();
    EXPECT_GT(std::ranges::count(input, '\n'), 2000) << rounds;
  }
}

std::string largest_input(const std::string& format, const Bias& bias = {}) {
  Random random(1);
  return parsed(format).generate(random, {kLargestCap, true}, bias).input.value();
}

TEST(FormatSizes, AFewTestsReachTheLimitOfASizeWhoseSumIsLimited) {
  const std::string format =
      "t in 1..99\nrepeat t:\n n in 1..1000, k in 1..1e9\n n of a in 1..9\nsum n <= 2000";
  EXPECT_THAT(largest_input(format, {.has_largest_tests = true, .has_largest_single_values = true}),
              testing::StartsWith("2\n1000 1000000000\n"));
  std::set<bool> has_few_tests;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Random random(seed);
    has_few_tests.insert(
        parsed(format).generate(random, {5000, true}).input->starts_with("2\n1000 "));
  }
  EXPECT_EQ(has_few_tests.size(), 2);
}

TEST(FormatSizes, ValuesCanShareALimitedSum) {
  for (const char* list : {"n of a in 0..3000\nsum a <= 3000", "n of a in 0..3000\n(sum a) = 3000",
                           "repeat n/10: 10 of a in 0..3000\nsum a <= 3000"}) {
    const auto values_in = [&](const ValueStyle& style) {
      std::istringstream input(largest_input("n in 1..1000\n" + std::string(list),
                                             {.styles = {style}, .shares_sums = true}));
      return std::vector<int>(++std::istream_iterator<int>(input), {});
    };
    EXPECT_EQ(values_in(kHighestValues), std::vector(1000, 3)) << list;
    const std::vector<int> random = values_in({});
    EXPECT_LT(std::ranges::count(random, 0), 300) << list;
    EXPECT_GT(std::set(random.begin(), random.end()).size(), 5) << list;
  }
}

TEST(FormatSizes, SharingASmallOrSignedSumLeavesValuesOtherThanZero) {
  const Bias highest = {.styles = {kHighestValues}, .shares_sums = true};
  EXPECT_EQ(largest_input("6 of a in 0..9\nsum a <= 2", highest), "1 1 0 0 0 0\n");
  EXPECT_EQ(largest_input("4 of a in -9..9\nsum a = 0", highest), "9 9 -9 -9\n");
}

TEST(FormatSizes, TheLimitOfPositionsMayBeFarAboveTheCap) {
  EXPECT_THAT(
      largest_input("n in 1..1e9, m in 1..9\nm of x in index n", {.has_largest_tests = true}),
      testing::StartsWith("1000000000 9\n"));
}

TEST(FormatSizes, ATotalOfCountsKeepsToTheCap) {
  const Format format =
      parsed("n in 1..1e5, m in 1..9\nrepeat m: k in 1..n, k of a in 1..9\nsum k = n");
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random random(seed);
    EXPECT_LT(format.generate(random, {8}).input.value().size(), 100);
  }
}

TEST(FormatSizes, RulesOnTheEndsOfEdgesLeaveTheLargestGraphLarge) {
  for (const std::string format :
       {"n in 1..50, m in 1..900\ngraph 2*n with m edges, simple, u <= n, v > n",
        "n in 2..999, m in 1..900\ngraph n with m edges, simple, u < v, v-u <= 9"}) {
    const std::string input = largest_input(format);
    EXPECT_EQ(std::ranges::count(input, '\n'), 901) << format;
    EXPECT_FALSE(parsed(format).check(input)) << format;
  }
}

TEST(FormatRules, ARearrangementIsSometimesTheSameListOrItsReverse) {
  const Format format =
      parsed("9 of a in 1..9, permutation\n9 of b in 1..9, (count b in b) <= (count b in a)");
  int same = 0;
  int reversed = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    Random random(seed);
    const std::string input = format.generate(random, {9}).input.value();
    const std::string first = input.substr(0, 17);
    same += input.substr(18, 17) == first;
    reversed += input.substr(18, 17) == std::string(first.rbegin(), first.rend());
  }
  EXPECT_GE(std::min(same, reversed), 15);
}

TEST(FormatSizes, TheLargestSizeKeepsItsRemainder) {
  EXPECT_THAT(largest_input("n in 4..999, n % 4 = 0\nn of a in 0..1"),
              testing::StartsWith("996\n"));
  EXPECT_THAT(largest_input("n in 1..1000, n % 2 = 1\nn of a in 0..1"),
              testing::StartsWith("999\n"));
}

TEST(FormatSizes, TheLargestInputIsSmallerIfTheRulesAllowNoMore) {
  EXPECT_THAT(largest_input("n in 1..5\nn of a in 1..10, distinct\nsum a <= 14"),
              testing::ContainsRegex("^[34]\n"));
  EXPECT_EQ(largest_input("n in 1..3, m in 0..3\ngraph n with m edges, connected, max degree 1")
                .substr(0, 4),
            "2 1\n");
}

TEST(FormatSizes, ARareRuleOnOtherValuesLeavesTheLargestInputLarge) {
  const Format format =
      parsed("s in [a-j]{3}, t in [a-j]{3}, s[1] = t[2]\nn in 1..500\nn of x in 1..9");
  std::vector<std::string> inputs;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random random(seed);
    if (auto input = format.generate(random, {5000, true}).input) inputs.push_back(*input);
  }
  EXPECT_GE(inputs.size(), 10);
  EXPECT_THAT(inputs, testing::Each(HasSubstr("\n500\n")));
}

TEST(FormatSizes, ALimitOfASumLeavesRoomForItsValues) {
  const Format format = parsed("n in 1..1e5, k in 1..1e14\nn of a in 1..1e9\nk <= (sum a)");
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random random(seed);
    EXPECT_LT(format.generate(random, {8}).input.value().size(), 200);
  }
}

TEST(FormatRules, DivisorsAndMultiplesHaveVariety) {
  EXPECT_GT(most_different_values("d in 735134400..735134400\n500 of a in -d..-1, d % a = 0", 1),
            100);
  EXPECT_GT(most_different_values("d in 735134400..735134400\n500 of a in 1..d, d % a = 0", 1),
            100);
  EXPECT_GT(most_different_values("k in 9973..9973\n500 of a in 1..1e9, a % k = 5", 1), 400);
}

TEST(FormatRules, DistinctIsStillAName) {
  EXPECT_FALSE(parsed("2 of distinct in 1..9\nk in 1..(count distinct)").check("5 5\n2\n"));
}

TEST(FormatRules, FixedTextWithAByteOrderMarkCanStandAnywhereButFirst) {
  Random random(1);
  EXPECT_EQ(parsed("1\n\"\xEF\xBB\xBFx\"").generate(random, {9}).input, "1\n\xEF\xBB\xBFx\n");
  EXPECT_FALSE(parsed("\"\xEF\xBB\xBFx\"").generate(random, {9}).input);
}

TEST(FormatRules, AWordIsCountedAmongWordsOfSeveralLengths) {
  const Format format = parsed(
      "repeat 3, one of:\n 1, s in [ab]{1}\n 2, s in [ab]{2}\n 3, t in [ab]{1}, (count t in s) > "
      "0");
  EXPECT_FALSE(format.check("1 a\n2 bb\n3 a\n"));
  EXPECT_TRUE(format.check("1 a\n2 bb\n3 b\n"));
}

TEST(FormatRules, AnyVertexCanBeTheRoot) {
  const Format format = parsed("r in 1..50\ntree 50, rooted, v != r");
  std::set<std::string> roots;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    Random random(seed);
    const std::string input = format.generate(random, {50}).input.value();
    roots.insert(input.substr(0, input.find('\n')));
  }
  EXPECT_GE(roots.size(), 10);
}

TEST(FormatRules, AnIndexIntoASummaryLeavesTheValuesLarge) {
  const auto largest = [](std::string_view last_line) {
    Random random(1);
    const Format format = parsed("n in 1..9\nn of a in 1..1e9\n" + std::string(last_line));
    return format.generate(random, {9, true}).input.value();
  };
  EXPECT_EQ(largest("k in index (sum a)"), largest("k in 1..(sum a)"));
}

TEST(FormatRules, AreListed) {
  for (const auto& [text, size] : std::vector<std::pair<std::string, std::size_t>>{
           {"s in [()]{2..10}, balanced", 1 + 2 + 5 + 14 + 42},
           {"s in [a-d]{1..9}, distinct letters", 4 + 12 + 24 + 24},
           {"2 of a in 1..2\n2 of b in 1..2\nsum b = (sum a)", 1 + 4 + 1},
           {"4 of c in 1..3\n(count distinct c) = 3", 36},
           {"p in 1..1000, prime", 168},
           {"3 of p in 0..3, distinct except 0", 1 + 9 + 18 + 6},
           {"3 of a in 1..3, (sum a) % 3 = 0", 9},
           {"2 of l in 1..3\n2 of r in l..3", 6 * 6},
           {"4 of a in 1..3, a != (last a)", 3 * 2 * 2 * 2},
           {"repeat 6, one of:\n 1\n 2, (count 2) < (count 1)", 20},
           {"repeat 3, symmetric, diagonal 0: 3 of w in 1..4", 64},
           {"repeat 3, border 0: 4 of a in 1..3", 3 * 3},
           {"repeat 2, \"S\" at (1, 2): s in [ab]{2}", 8},
           {"repeat 3, symmetric: s in [01]{3}", 64},
           {"repeat 2: x in 1..2, y in 1..2, w in 1..2, distinct (x, y)", 4 * 3 * 2 * 2},
           {"s in [ab]{1..2}, t in [ab]{1..2}, s != t", 6 * 5},
           {"k in 0..4, s in [abc]{2}, first k letters", 1 + 4 + 9 + 9},
           {"repeat 3, convex: x in 0..2, y in 0..2", 76 * 3},
           {"repeat 2: 2 of a in 1..4\ndistinct (a)", 24},
           {"4 of a in 1..2, (count a in a) <= 2", 6},
           {"2 of s in [abc], distinct\n2 of t in [abc], (count t in s) = 1", 6 * 4},
           {"repeat 2: s in [#.]{2}\nr in 1..2, c in 1..2, s[r][c] != \"#\"", 4 * 8},
           {"2 of p in 1..2\n2 of i in 1..2, p[p[i]] = 1", 4 + 1 + 1},
           {"tree 3, rooted", 9 * 2},
           {"3 of p in 1..4, acyclic", 16},
           {"4 of p in 1..4, acyclic", 64},
           {"3 of p in 0..3, acyclic\ncount 0 in p = 1", 9},
           {"tree 4, u < v, max degree 2", 12 * 6},
           {"m in 0..2\ngraph 3 with m edges, directed, simple, path from 1 to 3", 1 + 2 * 5 + 2},
           {"graph 3 with 3 edges, directed, path from all to all", 2 * 6},
           {kTime, 24 * 60},
       }) {
    InputLister lister(parsed(text));
    std::multiset<std::string> inputs;
    while (const std::optional<std::string> input = lister.next()) inputs.insert(*input);
    EXPECT_TRUE(lister.has_listed_all()) << text;
    EXPECT_EQ(inputs.size(), size) << text;
    EXPECT_EQ(std::set(inputs.begin(), inputs.end()).size(), size) << text;
  }
}

TEST(FormatRules, BlankLinesAreWrittenWhereTheyAreAskedFor) {
  const Format format = parsed("2\nrepeat 2:\n  blank line\n  7");
  Random random(1);
  std::string pasted = "\n2\r\n7\r\n\n\n7";
  EXPECT_FALSE(format.clean(pasted));
  for (const std::string& input :
       {pasted, *format.generate(random, {}).input, *InputLister(format).next()})
    EXPECT_EQ(input, "2\n\n7\n\n7\n");
  EXPECT_FALSE(parsed("blank in 1..9, line in 1..9, border in 1..9, at in 1..9\nblank < line")
                   .check("1 2 3 4"));
}

TEST(FormatRules, PrimesAgreeWithTrialDivision) {
  for (std::int64_t number = -2; number < 5000; ++number) {
    bool has_divisor = number < 2;
    for (std::int64_t d = 2; d * d <= number; ++d) has_divisor |= number % d == 0;
    ASSERT_NE(is_prime(number), has_divisor) << number;
  }
}

TEST(FormatRules, NewWordsStayUsableAsNames) {
  const Format format = parsed(
      "prime in 1..9, last in 2..9, count in 2..9, max in 1..9, diagonal in 1..9, gcd in 1..9\n"
      "tree last from 0\nbalanced in (count -1)..(max), except in 1..prime");
  EXPECT_FALSE(format.check("4 2 2 3 1 1\n0 1\n3 4"));
}

TEST(FormatRules, TakeSignsFromStatements) {
  const Format format = parsed(
      "n in 1..2×10^5, a in −10⁹..10^{9}+7, c in [$^{]  # ≤\n"
      "1 \\le n \\leq 2 \\cdot 10^2, a ≠ n, n ≥ 2"
      "\n\"≤\"");
  EXPECT_FALSE(format.check("200 1000000007 $\n≤"));
  EXPECT_FALSE(format.check("2 -1000000000 $\n≤"));
  for (const char* input : {"201 1 $\n≤", "5 5 $\n≤", "1 5 $\n≤"}) EXPECT_TRUE(format.check(input));
}

TEST(FormatRules, MistakesShowTheWayOut) {
  for (const auto& [text, advice] : std::vector<std::pair<std::string, std::string>>{
           {"1 ≤ N ≤ 100", "`N in 1..100`"},
           {"n, m in 1..9", "`n in 1..9, m in 1..9`"},
           {"n in 1..9, m in 0..n(n-1)/2", "`n*(n-1)`"},
           {"a in 1..9, b in 1..9, (a, b) != (1,1)", "|a - c| + |b - d| > 0"},
           {"a in 1..9, b in 1..9, distinct (a, b)", "`a != b,"},
           {"3 of a in 1..9\ncount distinct a = 2", "`(count distinct a)`"},
           {"3 of a in 1..3\nrepeat 3: k in 1..9, (count position in a) >= 1",
            "`(count distinct a) = m`"},
           {"repeat 3: a in 1..9, b in 1..9\nsum a = (sum b)", "`sum a-b = 0`"},
           {"3 of a in 1..9\n3 of b in 1..9\nsum a = sum b", "`(sum b)`"},
           {"s in [a-z]{26}, permutation", "`distinct letters`"},
           {"s in [a-z]{26}, distinct characters", "`distinct letters`"},
           {"repeat 3: x in 1..9, y in 1..9\n(count distinct (x, y)) = 2", "--validator"},
           {"n in 2..9\ngraph n with n edges, has no bridge", "--validator"},
           {"n in 2..9\nrepeat n: s in [#.]{n}, path from 1 to n", "must follow `tree n`"},
           {"n in 2..9\ntree n, rooted at 1", "`rooted, v != 1`"},
           {"n in 2..9\ntree n, path from 0 to n", "cannot be met"},
           {"n in 2..9, even", "`n % 2 = 0`"},
           {"repeat 3, one of:\n {\"a\", \"b\"}, k in 1..9", "each tag needs a line"},
           {"n in 2..9\ntree n, path from 1 to u", "known before the edges"},
           {"1..9 of p in 0..9, acyclic", "`n-1 of p in 1..n`"},
           {"repeat 4: s in [#.]{4}\nconnected \"#\" in s", "--validator"},
           {"3 of a in 1..9\nk in 1..max a, k > 1", "`(max a)`"},
           {"sorted, a in 1..9", "must follow an array"},
           {"3 of a in 1..9\n(count distinct a) = 4", "cannot be met"},
           {"9 of a in 1..3\n(count distinct a) = 4", "cannot be met"},
           {"t (1≤t≤100)", "`n in 1..100`"},
           {"3 of a in 1..9\nsum of a <= 9", "Leave out `of`"},
           {"3 of a in 1..9\n1 ≤ a_i ≤ 5", "write plain `a`"},
           {"x in 1..9\n1 ≤ x_1 ≤ 5", "`x_1 in 1..5`"},
           {"n in 1..9\n1 <= n_q <= 5", "`n_q in 1..5`"},
           {"3 of a in 1..9, a <= i", "`position`"},
           {"n in 1..9\nceil(n/2) of a in 1..9", "`(a+b-1)/b`"},
           {"n in 1..9, n is odd", "`n % 2 = 1`"},
           {"3 of a in 1..9, nondecreasing", "`sorted`"},
           {"tree 3, undirected", "leave out `undirected`"},
           {"3 of (k in -9..9, (count k < 0) <= 1)", "takes no arithmetic"},
           {"3 of (k in -9..9, (sum min(1, k)) <= 1)", "takes no arithmetic"},
           {"n ∈ 1..9", "`n in 1..100`"},
           {"n in 1..2x10^5", "2*10^5"},
           {"n in 1..9, m in 1..2n", "2*n"},
           {"n in 1..200 000", "no spaces or commas"},
           {"n in 1..2.5*10^5", "2.5e5"},
           {"3 of a in 1..9\nk in 1..max(a)", "`(max a)`"},
           {"3 of a in 1..9\nk in 1..sum a", "`(sum a)`"},
           {"n in 1..9\nk in 1..(sum n)", "needs an array or a repeat"},
           {"a in 1..99 & b in 1..99", "cannot be seen"},
           {"repeat 2, symmetric: 3 of a in 1..9", "needs a square"},
           {"repeat 2 until end, symmetric: 2 of a in 1..9", "needs a square"},
           {"repeat 3, symmetric:\n  k in 1..9\n  3 of a in 1..k", "symmetric"},
           {"repeat 3, border 0: a in 1..9", "needs a grid"},
           {"repeat 3, border \"ab\": s in [ab]{3}", "what one cell holds"},
           {"repeat 3, 0 at (0, 0): 3 of a in 1..9", "count from 1"},
           {"repeat 3, 0 at (4, 1): 3 of a in 1..9", "cannot be met"},
           {"repeat 3, 0 at (position, 1): 3 of a in 1..9", "known before the grid"},
           {"repeat 3, symmetric, 0 at (1, 2): 3 of a in 1..9", "cannot have cells"},
           {"repeat 3, border #: s in [#.]{3}", "in quotes"},
           {"repeat 3, S at (1, 1): s in [#.]{3}", "in quotes"},
           {"repeat 3, border 0, border 1: 3 of a in 1..9", "only one border"},
           {"n in 1..9\nempty line", "`blank line`"},
           {"repeat 3:\n  blank line", "expected a line of input"},
           {"3 of a in 1..9, 2*a <= (sum a)", "`2*(max a) <= (sum a)`"},
           {"repeat 3:\n  a in 1..9\n  (sum a) <= 12", "after the repeat"},
           {"2 of l in 1..9\nrepeat 2 until end: r in l..9", "has no single value"},
           {"2 of l in 1..9\n3 of r in l..9", "has no single value"},
           {"n in 1..9\ngraph n with n edges, planar", "--validator"},
           {"repeat 3, one of:\n  1\n  2, x in 1..9, distinct", "`distinct (x)` after"},
           {"4 of a in 1..2, (count a in a) = 2", "(count a in a) <= 2"},
           {"4 of a in 1..2\n(count a in a) <= 2", "on the line that reads a"},
           {"k in 1..9\n4 of a in 1..9\n(count k in a) = 1", "must come after the values of a"},
           {"4 of a in 1..9\ns in [a-z], (count s in a) = 1", "on both sides of `in`"},
           {"4 of a in 1..9\nx in 1..9, k in 0..(count x in a)", "only in a comparison"},
           {"tree 4, (count u in u) <= 2", "--validator"},
           {"s in [01]{3}, s[1] != 1", "letter in quotes"},
           {"s in [01]{3}, s[1] != \"2\"", "one letter that can be in s"},
           {"s in [01]{3}, s = \"011\"", "such as `s[1]`"},
           {"repeat 3: s in [01]{3}\ns[1] = \"1\"", "`s[row][column]`"},
           {"3 of p in 1..3, p[p] = position", "always ends before it"},
           {"3 of a in 1..9\nx in 1..3 & \":\" & y in 1..a[x]", "a part of the same word"},
           {"2 of x in 1..9\nrepeat 2, one of:\n 1, x in 1..9\n 2, y in 1..9, (count y in x) = 0",
            "Give those another name"},
           {"2 of b in 1..9\nrepeat 3: a in 1..9, (sum a) <= b[1]", "only the earlier rounds"},
           {"repeat 5: x in 1..9, a in 1..9, (count x in a) >= 1", "must come after"},
           {"repeat 2: s in [abc]{3}\nc in [abc], (count c in s) = 0", "whole words"},
           {"n in 1..9\nn of a in 1..9\ni in index n from 0, a[i] = 1", "Write i+1"},
           {"3 of a in 1..9\nx in 1..9, (count 3 in a) = 1", "`count 3 in a >= 1`"},
           {"3 of a in 1..9\nx in 1..9, count x in a = 1", "`(count x in a) >= 1`"},
           {"k in 1..9\n3 of c in 1..9\n(count k+1 in c) = 1", "cookbook"},
           {"s in [abc]{3}, c in [abc], s[1] = c", "`s[1] = c[1]`"},
           {"n in 1..9\na[n] in 1..9", "`n of a in 1..9`"},
           {"n in 1..9, is_square(n) = 1", "code 77"},
           {"a in 1..9, b in 1..9, a = 1 or b = 1", "code 77"},
           {"n in 1..9\nAn answer always exists", "code 77"},
       }) {
    const auto result = Format::parse(text);
    ASSERT_TRUE(std::holds_alternative<InputError>(result)) << text;
    EXPECT_THAT(std::get<InputError>(result).message, HasSubstr(advice)) << text;
  }
  EXPECT_THAT(parsed("n in [1, 100]").warnings().at(0).message, HasSubstr("`1..100`"));
}

TEST(FormatSizes, StaySmallWhenTheyMustDiffer) {
  const Format format = parsed("t in 1..9\nrepeat t:\n  n in -1e9..1e9, distinct\n  tree n");
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    EXPECT_LT(format.generate(random, {1 + seed % 9}).input.value().size(), 10000);
  }
}

}  // namespace
}  // namespace refute
