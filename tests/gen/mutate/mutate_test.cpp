#include "gen/mutate/mutate.h"

#include <gmock/gmock.h>

#include <set>
#include <unordered_set>

#include "gen/mutate/draw_bias.h"
#include "gen/mutate/hash_attacks.h"
#include "gen/mutate/special_values.h"
#include "gen/text.h"
#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

std::string rearranged(const std::string& format, std::string_view input, std::size_t axis,
                       std::vector<std::size_t> order) {
  const Outline outline = parsed(format).outline(input).value();
  return ChangedInput(outline).rearranged(axis, order);
}

TEST(Rearranging, MovesEveryPieceOfASliceAndFollowsWithCountsAndIndexes) {
  EXPECT_EQ(rearranged("n in 1..9\nn of a in 1..99\ns in [a-z]{n}\ni in index n",
                       "3\n10 20 30\nabc\n3\n", 0, {2, 0, 0, 1}),
            "4\n30 10 10 20\ncaab\n1\n");
  EXPECT_EQ(rearranged("n in 1..9\nn of c in [a-z]", "2\na b\n", 0, {1, 1, 0}), "3\nb b a\n");
}

TEST(Rearranging, CopiesTheColumnsOfAGrid) {
  EXPECT_EQ(rearranged("n in 1..9, m in 1..9\nrepeat n: row in [a-z]{m}", "2 2\nab\ncd\n", 1,
                       {0, 1, 0, 1}),
            "2 4\nabab\ncdcd\n");
}

class Mutating : public testing::TestWithParam<const char*> {};

// A walk from one small input, in which each valid child is the next parent.
TEST_P(Mutating, OftenGivesNewValidInputsOfOtherSizes) {
  const Format format = parsed(GetParam());
  const Outliner outliner = [&](std::string_view input) { return format.outline(input); };
  Random random(1);
  std::string input = format.generate(random, {4}).input.value();
  const Outline donor = outliner(format.generate(random, {6}).input.value()).value();
  Dictionary dictionary = {{450}, {"ab"}};
  dictionary.learn_texts(donor);
  std::set<std::string> valid;
  std::set<std::size_t> sizes;
  for (int step = 0; step < 600; ++step) {
    const Outline outline = outliner(input).value();
    MutationContext context(outline, dictionary);
    context.donor = &donor;
    context.most_tokens = 60;
    const std::string child = mutate(context, outliner, random);
    if (format.check(child)) continue;
    valid.insert(input = child);
    sizes.insert(child.size());
  }
  EXPECT_GT(valid.size(), 40U);  // Short permutations are few.
  EXPECT_GT(sizes.size(), 4U);
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, Mutating,
    testing::Values("n in 1..99\nn of a in -9e18..9e18", "n in 1..99\nn of p in 1..n, permutation",
                    "n in 2..99\ntree n, w in 1..9",
                    "n in 2..99, m in 1..99\ngraph n with m edges, simple",
                    "n in 2..99, m in 3..99\ngraph n with m-2 edges",
                    "n in 1..20, m in 1..20\nrepeat n: row in [.#]{m}",
                    "T in 1..9\nrepeat T:\n  s in [a-c]{1..50}\n  x in 0.0..9.9",
                    "n in 1..99, q in 1..99\nrepeat q, one of:\n  1, i in index n\n  2, l in index "
                    "n, r in index n, l <= r"));

TEST(Enlarging, ReachesTheCountsLimit) {
  const Format format = parsed("n in 1..5000\nn of a in 1..9");
  const Outline outline = format.outline("2\n3 4\n").value();
  const Dictionary none;
  MutationContext context(outline, none);
  context.most_tokens = 10'000;
  Random random(1);
  EXPECT_THAT(enlarge(context, random).value(), testing::StartsWith("5000\n3 "));
}

TEST(SpecialValues, IncludeSquaresOfPrimesAndNumbersJustBelowALargeSquare) {
  Random random(1);
  std::set<std::int64_t> small;
  bool is_below_a_square = false;
  for (int i = 0; i < 3000; ++i) {
    small.insert(special_value(random, 200));
    const std::int64_t large = special_value(random, INT64_MAX);
    const Wide root = std::llround(std::sqrt(static_cast<long double>(large)));
    is_below_a_square =
        is_below_a_square || (large > 1'000'000'000'000'000'000 && root * root == Wide{large} + 1);
  }
  EXPECT_THAT(small, testing::IsSupersetOf({49, 121, 169, 199, 128}));
  EXPECT_LE(*small.rbegin(), 200);
  EXPECT_TRUE(is_below_a_square);
}

TEST(Biases, MakeValuesOfDifferentFieldsMeetAndKeepInputsValid) {
  const Format format = parsed("a in 1..1e18, b in 1..1e18, c in 1..1e18\ns in [a-z]{12}");
  Random random(1);
  int sums = 0;
  int gaps = 0;
  int words = 0;
  for (int i = 0; i < 4000; ++i) {
    const Bias bias = draw_bias(random, format.limits(), format.letters(), {{777'777}, {"of"}});
    const std::string input = format.generate(random, {}, bias).input.value();
    ASSERT_FALSE(format.check(input)) << input;
    std::string_view rest = input;
    const auto next = [&] { return parse_number<std::int64_t>(take_word(rest)).value(); };
    const std::array values = {next(), next(), next()};
    sums += values[0] > 1'000'000 && values[1] > 1'000'000 && values[0] + values[1] == values[2]
                ? 1
                : 0;
    gaps += values[1] - values[0] == 777'777 ? 1 : 0;
    words += rest.find("ofof") != std::string_view::npos ? 1 : 0;
  }
  EXPECT_GT(sums, 0);
  EXPECT_GT(gaps, 0);
  EXPECT_GT(words, 0);
}

TEST(HashAttacks, FillOneBucketOfARealTable) {
  const Format format = parsed("3000 of a in 1..1e9");
  Random random(1);
  const std::string input =
      with_one_bucket(format.outline(*format.generate(random, {}).input).value(), random).value();
  std::unordered_set<int> table;
  std::string_view rest = input;
  for (int i = 0; i < 2000; ++i) table.insert(parse_number<int>(take_word(rest)).value());
  EXPECT_EQ(table.bucket_size(0), 2000U);
}

TEST(HashAttacks, MakeTwoHalvesCollideModuloTwoToThe64) {
  const Format format = parsed("s in [a-z]{2048}");
  Random random(1);
  const std::string word =
      with_thue_morse(format.outline(*format.generate(random, {}).input).value(), random).value();
  std::array<std::uint64_t, 2> hashes = {};
  for (std::size_t i = 0; i < 2048; ++i) hashes.at(i / 1024) = hashes.at(i / 1024) * 131 + word[i];
  EXPECT_EQ(hashes[0], hashes[1]);
  EXPECT_NE(word.substr(0, 1024), word.substr(1024, 1024));
}

}  // namespace
}  // namespace refute
