// Shrinking under the rules that make most simple edits invalid.
#include <gtest/gtest.h>

#include "gen/shrink/shrink.h"
#include "gen/text.h"
#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

// Shrinks the first generated input that fails.
std::string smallest_failing(std::string_view text,
                             const std::function<bool(std::string_view)>& fails) {
  const Format format = parsed(text);
  Random random(1);
  std::string start;
  while (start.empty() || !fails(start)) start = format.generate(random, {30, true}).input.value();
  const auto try_inputs = [&](std::span<const std::string> inputs) {
    return std::vector{format.check(inputs[0]) ? Trial::invalid
                       : fails(inputs[0])      ? Trial::fails
                                               : Trial::passes};
  };
  return shrink({.starts = {start},
                 .outliners = {std::bind_front(&Format::outline, format)},
                 .try_inputs = try_inputs})
      .input;
}

auto containing(std::string_view piece) {
  return [=](std::string_view input) { return input.find(piece) != std::string_view::npos; };
}

auto starting_from(std::int64_t least) {
  return
      [=](std::string_view input) { return parse_number<std::int64_t>(take_word(input)) >= least; };
}

TEST(ShrinkingWithRules, LowersADivisorAndItsMultiple) {
  const auto has_large_factors = [](std::string_view input) {
    const std::int64_t divisor = *parse_number<std::int64_t>(take_word(input));
    return divisor > 1000 && *parse_number<std::int64_t>(take_word(input)) / divisor > 1000;
  };
  EXPECT_EQ(smallest_failing("g in 1..1e9, l in g..1e9, l % g = 0", has_large_factors),
            "1001 1002001\n");
}

TEST(ShrinkingWithRules, ReachesTheMinimum) {
  EXPECT_EQ(smallest_failing("s in [()]{2..60}, balanced", containing("))(")), "(())()\n");
  EXPECT_EQ(smallest_failing("n in 1..26\ns in [a-z]{n}, distinct letters", starting_from(4)),
            "4\nabcd\n");
  EXPECT_EQ(smallest_failing("n in 1..9\nn of a in 1..99\nn of b in 1..99\nsum b = (sum a)",
                             starting_from(2)),
            "2\n1 1\n1 1\n");
  EXPECT_EQ(smallest_failing("n in 1..99, m in 1..n\nn of c in 1..m\n(count distinct c) = m",
                             starting_from(3)),
            "3 1\n1 1 1\n");
  EXPECT_EQ(smallest_failing("p in 2..1e18, prime", starting_from(1'000'000'000)), "1000000007\n");
  EXPECT_EQ(smallest_failing("n in 1..9\nrepeat n, symmetric, diagonal 0: n of w in 1..99",
                             starting_from(3)),
            "3\n0 1 1\n1 0 1\n1 1 0\n");
  EXPECT_EQ(smallest_failing("n in 3..9, m in 3..9\nrepeat n, border 0: m of a in 1..9",
                             starting_from(4)),
            "4 3\n0 0 0\n0 1 0\n0 1 0\n0 0 0\n");
  EXPECT_EQ(smallest_failing("n in 2..9\nrepeat n, \"S\" at (1, 1), \"G\" at (n, n): s in [.]{n}",
                             starting_from(3)),
            "3\nS..\n...\n..G\n");
  EXPECT_EQ(smallest_failing("t in 1..9\nrepeat t:\n  blank line\n  a in 1..9", starting_from(2)),
            "2\n\n1\n\n1\n");
  EXPECT_EQ(smallest_failing("n in 1..99\nn of p in 0..n, distinct except 0", starting_from(3)),
            "3\n0 0 0\n");
  EXPECT_EQ(smallest_failing("n in 1..99\nn of a in 1..1e9, (sum a) % 2 = 0", starting_from(3)),
            "3\n1 1 2\n");
  EXPECT_EQ(smallest_failing("n in 1..99\nn of l in 1..99\nn of r in l+1..99", starting_from(2)),
            "2\n1 1\n2 2\n");
  EXPECT_EQ(
      smallest_failing(
          "q in 1..99\nrepeat q, one of:\n 1, x in 1..9\n \"pop\", (count \"pop\") < (count 1)",
          containing("pop")),
      "2\n1 1\npop\n");
  EXPECT_EQ(smallest_failing("n in 1..9\nn of (h in 0..23 with 2 digits & \":\" & m in 0..59)",
                             containing("23:")),
            "1\n23:0\n");
  EXPECT_EQ(smallest_failing("n in 2..99\nrepeat n: name in [a-z]{1..30}, distinct\nrepeat 2: s in "
                             "[a-z]{1..30}, distinct, (count s in name) = 1",
                             starting_from(2)),
            "2\na\nb\na\nb\n");
  EXPECT_EQ(smallest_failing("q in 1..99\nrepeat q, one of:\n 1, x in 1..1e9\n \"-\", y in 1..1e9, "
                             "(count y in y) <= (count y in x)",
                             containing("-")),
            "2\n1 1\n- 1\n");
  EXPECT_EQ(smallest_failing("n in 1..30\nrepeat n: s in [#.]{n}\nr in index n, c in index n, "
                             "s[r][c] = \".\"",
                             starting_from(1)),
            "1\n.\n1 1\n");
  EXPECT_EQ(
      smallest_failing("n in 1..99\nn of p in 0..n, acyclic\ncount 0 in p = 1", starting_from(3)),
      "3\n0 1 1\n");
  EXPECT_EQ(smallest_failing("n in 1..99\nn-1 of p in 1..n, acyclic", starting_from(4)),
            "4\n1 1 1\n");
  EXPECT_EQ(
      smallest_failing("n in 2..99, m in 1..99\ngraph n with m edges, directed, path from 1 to n",
                       starting_from(3)),
      "3 1\n1 3\n");
  EXPECT_EQ(smallest_failing(
                "n in 2..99, m in 1..99\ngraph n with m edges, directed, path from all to all",
                starting_from(3)),
            "3 3\n1 2\n2 3\n3 1\n");
  EXPECT_EQ(smallest_failing("n in 2..99\ntree n, max degree 2", starting_from(4)),
            "4\n1 2\n1 3\n2 4\n");
  const std::string polygon =
      smallest_failing("n in 3..99\nrepeat n, convex: x in 0..1e9, y in 0..1e9", starting_from(4));
  EXPECT_EQ(polygon.size(), 2 + 4 * 4) << polygon;
}

}  // namespace
}  // namespace refute
