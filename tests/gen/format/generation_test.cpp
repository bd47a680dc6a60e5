#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <set>

#include "gen/text.h"
#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

using Numbers = std::vector<std::int64_t>;

// Between them, the fuzzer's seeds use every part of the language.
const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats = [] {
    std::set<std::string> paths;
    for (const char* folder : {"examples", "fuzz/corpus/format"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(REFUTE_SOURCE_DIR "/" +
                                                                             std::string(folder))) {
        if (entry.path().extension() == ".fmt")
          paths.insert(entry.path().lexically_relative(REFUTE_SOURCE_DIR));
      }
    }
    std::vector<Format> found;
    for (const std::string& path : paths) found.push_back(parsed(source_file(path)));
    return found;
  }();
  return formats;
}

std::vector<Numbers> draw_numbers(std::string_view text, Size size, int count) {
  const Format format = parsed(text);
  std::vector<Numbers> inputs;
  for (int i = 0; i < count; ++i) {
    Random random(1, i);
    const std::string input = format.generate(random, size).input.value();
    Numbers& numbers = inputs.emplace_back();
    for (std::string_view rest = input; count_tokens(rest.substr(0, 2)) > 0;) {
      numbers.push_back(parse_number<std::int64_t>(take_word(rest)).value());
    }
  }
  return inputs;
}

RC_GTEST_PROP(Generation, MakesOnlyInputsThatValidateAndOutline,
              (std::uint64_t seed, bool extreme)) {
  const Size size{*rc::gen::element<std::uint64_t>(1, 2, 3, 5, 8, 30, 200), extreme};
  RC_ASSERT(all_formats().size() >= 20U);
  for (const Format& format : all_formats()) {
    Random random(seed);
    const Generated made = format.generate(random, size);
    RC_ASSERT(made.obstacle == "");
    RC_ASSERT(format.check(*made.input).value_or(InputError()).message == "");
    RC_ASSERT(render(format.outline(*made.input).value()) == *made.input);
    std::string saved = " " + *made.input + " \r\n";
    RC_ASSERT(!format.clean(saved));
    RC_ASSERT(saved == *made.input);
    Random again(seed);
    RC_ASSERT(format.generate(again, size).input == made.input);
  }
}

TEST(Generation, ExamplesAcceptTheirProblemsFiles) {
  int problems = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(REFUTE_SOURCE_DIR "/bench/corpus/problems")) {
    if (!entry.is_directory()) continue;
    const std::string name = entry.path().filename();
    const Format format = parsed(source_file("examples/" + name + "/" + name + ".fmt"));
    for (const char* file : {"/sample-1.in", "/sample-2.in", "/witness.in"}) {
      EXPECT_FALSE(format.check(source_file("bench/corpus/problems/" + name + file)))
          << name << file;
    }
    ++problems;
  }
  EXPECT_EQ(problems, 12);
}

TEST(Generation, SmallInputsReachTheLimitsOfValues) {
  const auto inputs = draw_numbers("n in 1..1e5\nn of a in -1e18..1e18", {.cap = 8}, 2000);
  const auto some = [&](auto holds) { return std::any_of(inputs.begin(), inputs.end(), holds); };
  for (const std::int64_t wanted :
       Numbers{-1'000'000'000'000'000'000, 0, 2147483647, 2147483648, 1'000'000'000'000'000'000}) {
    EXPECT_TRUE(some([&](const Numbers& a) { return std::count(a.begin(), a.end(), wanted) > 0; }))
        << wanted;
  }
  EXPECT_FALSE(some([](const Numbers& a) { return a[0] > 8; }));
  EXPECT_TRUE(some([](const Numbers& a) { return a[0] == 1; }));
  EXPECT_TRUE(some([](const Numbers& a) { return std::count(a.begin() + 1, a.end(), a[1]) == 8; }));
  EXPECT_TRUE(some([](const Numbers& a) {
    return a[0] == 8 && std::adjacent_find(a.begin() + 1, a.end(), std::greater_equal()) == a.end();
  }));
}

TEST(Generation, TreesAndGraphsTakeTheClassicShapes) {
  std::set<std::int64_t> top_degrees;
  for (const Numbers& ends : draw_numbers("tree 50", {}, 100)) {
    Numbers degrees(51);
    for (const std::int64_t end : ends) ++degrees[end];
    top_degrees.insert(*std::max_element(degrees.begin(), degrees.end()));
  }
  EXPECT_THAT(top_degrees, testing::IsSupersetOf({2, 3, 49}));  // path, binary tree, star
  const auto graphs =
      draw_numbers("n in 2..1e5, m in 0..1e5\ngraph n with m edges, simple", {190, true}, 100);
  EXPECT_TRUE(std::any_of(graphs.begin(), graphs.end(), [](const Numbers& a) {
    return a[0] > 9 && 2 * a[1] == a[0] * (a[0] - 1);
  }));
}

TEST(Generation, ExtremeInputsHaveManyTestsOrLargeOnes) {
  std::int64_t most_tests = 0;
  std::int64_t largest = 0;
  for (const Numbers& a :
       draw_numbers("t in 1..2000\nrepeat t:\n n in 1..3000\n n of a in 0..9", {5000, true}, 20)) {
    most_tests = std::max(most_tests, a[0]);
    largest = std::max(largest, a[1]);
    EXPECT_LT(a.size(), 4 * 5000);
  }
  EXPECT_EQ(most_tests, 2000);
  EXPECT_EQ(largest, 3000);
}

TEST(Generation, EarlierSizesLeaveRoomForLaterOnes) {
  for (const char* rule : {"n*m <= 600", "sum n*m <= 600"}) {
    const std::string format = "n in 1..500, m in 20..500\nrepeat n: m of a in 0..1\n";
    for (const Numbers& a : draw_numbers(format + rule, {100'000, true}, 5))
      EXPECT_EQ(a[0] * a[1], 600);
  }
}

TEST(Generation, ConnectedGraphsKeepRulesOnTheEndsOfTheirEdges) {
  for (const char* text :
       {"graph 60 with 200 edges, simple, connected, u <= 20, v > 20",
        "graph 60 with 200 edges from 0, directed, connected, |u - v| <= 3",
        "tree 60, u % 3 != v % 3", "60 of colour in 0..1\ntree 60, colour[u] != colour[v]"}) {
    const Format format = parsed(text);
    std::set<std::string> inputs;
    for (int i = 0; i < 20; ++i) {
      Random random(1, i);
      const std::string input = format.generate(random, {}).input.value_or("");
      EXPECT_FALSE(format.check(input)) << text;
      inputs.insert(input);
    }
    EXPECT_GE(inputs.size(), 10) << text;
  }
}

TEST(Generation, RulesOnAllEdgesOrOnTheirPlacesAreNotAskedOfEachEdge) {
  EXPECT_EQ(draw_numbers("n in 2..6\ntree n, u <= position", {}, 5).size(), 5);
  const auto is_no_star = [](const Numbers& ends) { return std::ranges::count(ends, 20) < 19; };
  EXPECT_GT(std::ranges::count_if(draw_numbers("tree 20\n(max v) = 20", {}, 20), is_no_star), 10);
}

TEST(Generation, OrderedArraysUseTheirRangeEvenIfItsEndsAreGivenOrMove) {
  for (const char* text : {"500 of x in 0..1e9, increasing\nx[1] = 0, x[500] = 5e8",
                           "500 of p in 1..500, permutation\np[1] = 7, p[9] > 490",
                           "500 of a in 1..1e9, sorted\n500 of b in a..1e9, sorted",
                           "500 of a in 1..1e9, nonincreasing\n500 of b in 1..a, nonincreasing"}) {
    Random random(1);
    const Format format = parsed(text);
    const std::string input = format.generate(random, {}, {.styles = {ValueStyle()}}).input.value();
    EXPECT_FALSE(format.check(input)) << text;
    std::string_view last_line = trim_end(input);
    last_line.remove_prefix(last_line.rfind('\n') + 1);
    Numbers steps;
    for (std::int64_t before = 0; count_tokens(last_line) > 0;) {
      const std::int64_t value = parse_number<std::int64_t>(take_word(last_line)).value();
      steps.push_back(value - std::exchange(before, value));
    }
    EXPECT_GT(std::set(steps.begin(), steps.end()).size(), 250) << text;
  }
}

TEST(Generation, MeetsASumWhoseFirstTermsHaveNarrowRanges) {
  for (const char* list :
       {"n of a in 0..1\na[1] = 0", "n of a in 0..position-1", "n of a in 0..9, a < position"}) {
    for (const Numbers& a :
         draw_numbers("n in 3..50\n" + std::string(list) + "\nsum a >= 2", {50}, 20))
      EXPECT_GE(std::accumulate(a.begin() + 1, a.end(), std::int64_t{0}), 2) << list;
  }
}

TEST(Generation, CountsAFixedElementInASumOrACount) {
  for (const char* rules : {"a[n] = 1\nsum a = n", "a[1] = 1\ncount 1 in a = 1",
                            "a[n] = 1\ncount 1 in a = 1", "a[n] = 1, a[900] = 1\nsum a = n"}) {
    for (const Numbers& a :
         draw_numbers("n in 3..900\nn of a in 0..9\n" + std::string(rules), {1000, true}, 5))
      EXPECT_EQ(a[0], 900) << rules;
  }
}

TEST(Generation, LongListsMeetASumTogetherWithTheirOtherRules) {
  for (const char* list :
       {"n of a in 1..1e9, distinct\nsum a = 1e8", "n of a in -1e9..1e9, distinct\nsum a = 0",
        "n of a in 1..1e9, decreasing\n(sum a) = 1e11",
        "n of a in 1..99, a != (last a)\nsum a = 3e4", "n of a in 1..9\n(sum a) % n = 0",
        "n of a in 1..1e4, sorted\n(sum a) % 999983 = 7", "n of a in {-1, 1}\nsum a = 0",
        "n of a in {-1, 1}\n(sum a) = 0"}) {
    for (const Numbers& a : draw_numbers("n in 1..3000\n" + std::string(list), {3000, true}, 8))
      EXPECT_EQ(a[0], 3000) << list;
  }
}

TEST(Generation, LongOrderedListsKeepTheirOtherRules) {
  for (const char* rules : {"sorted\ncount 1 in a = 1", "nonincreasing\ncount 7 in a >= 5",
                            "increasing, prime", "decreasing, prime", "increasing, a % 10 = 3"}) {
    const std::string format = "n in 1..3000\nn of a in 1..1e9, " + std::string(rules);
    for (const Numbers& a : draw_numbers(format, {3000, true}, 8)) EXPECT_EQ(a[0], 3000) << rules;
  }
}

TEST(Generation, FullAdjacencyListsLeaveOutTheirOwnVertex) {
  for (const Numbers& a : draw_numbers(
           "n in 2..50\nrepeat n: k in n-1..n-1, k of v in index n, increasing, v != (count k)+1",
           {3000, true}, 8))
    EXPECT_EQ(a[0], 50);
}

TEST(Generation, LeavesRoomForAsManyDistinctRecordsAsMustCome) {
  for (const char* list : {"repeat 400, distinct: a in index n, b in index n",
                           "400 of (a in 1..n, b in 1..n), distinct (a, b)"}) {
    for (const Numbers& a : draw_numbers("n in 1..500\n" + std::string(list), {2}, 3))
      EXPECT_GE(a[0], 20) << list;
  }
}

TEST(Generation, TakesFewerDistinctValuesIfTheEarlierListHasNoMore) {
  for (const Numbers& a : draw_numbers("n in 1..900, m in 1..n\nn of a in 1..50\nm of b in 1..1e9, "
                                       "distinct, (count b in a) >= 1",
                                       {100'000, true}, 3)) {
    EXPECT_EQ(a[0], 900);
    EXPECT_GT(a[1], 20);
  }
}

TEST(Generation, DistinctValuesLimitTheirCountByTheirSum) {
  for (const char* sum : {"sum a <= 5050", "(sum a) <= 5050"}) {
    const std::string format = "n in 1..3000\nn of a in 1..1e9, distinct\n" + std::string(sum);
    for (const Numbers& a : draw_numbers(format, {3000, true}, 3)) EXPECT_EQ(a[0], 100) << sum;
  }
}

TEST(Generation, FindsTheValuesThatMayStillComeAgain) {
  for (const Numbers& a : draw_numbers("n in 1..1000\n2*n+1 of a in 1..1e9, (count a in a) <= 2\n"
                                       "(count distinct a) = n+1",
                                       {3000, true}, 3))
    EXPECT_EQ(a[0], 1000);
}

TEST(Generation, EveryWordOfALongListKeepsARuleOnOneLetter) {
  for (const char* rules : {"s[1] = \"1\"", "s[1] != \"0\", s[|s|] = \"7\"", "s[1] > \"7\""}) {
    const std::string format = "n in 1..500\nrepeat n: s in [0-9]{1..3}, " + std::string(rules);
    const std::vector<Numbers> inputs = draw_numbers(format, {3000, true}, 5);
    for (const Numbers& a : inputs) EXPECT_EQ(a[0], 500) << rules;
    EXPECT_TRUE(std::ranges::any_of(inputs, [](const Numbers& a) {
      return std::set(a.begin(), a.end()).size() > 9;
    })) << rules;
  }
}

TEST(Generation, ARuleOnAPlaceKeepsTheCountsOfAWord) {
  for (const Numbers& a :
       draw_numbers("s in [12]{18}, s[1] = \"2\", s[18] = \"2\"\ncount \"2\" in s = 2", {}, 20))
    EXPECT_EQ(a[0], 211'111'111'111'111'112);
}

TEST(Generation, ChoosesTheLaterOfTwoPlacesWhoseValuesAreCompared) {
  for (const Numbers& a : draw_numbers("q in 1..300\n200 of a in 1..200, permutation\nrepeat q: "
                                       "i in 1..200, j in 1..200, a[j] = a[i]",
                                       {300, true}, 3))
    EXPECT_EQ(a[0], 300);
}

TEST(Generation, FindsAnExtremeInputIfOnlyTinySizesKeepTheRules) {
  for (const Numbers& a :
       draw_numbers("n in 3..300\nn of a in 0..1, (count a in a) <= 2", {1000, true}, 3))
    EXPECT_LE(a[0], 4);
}

TEST(Generation, FindsTheLastPairsWhenAllMustCome) {
  const std::string pairs = "a in index n, b in index n, a != b, distinct (min(a, b), max(a, b))";
  for (const Numbers& a :
       draw_numbers("n in 2..60\nrepeat n*(n-1)/2: " + pairs, {100'000, true}, 3))
    EXPECT_EQ(a[0], 60);
}

TEST(Generation, GivesUpPastTheBytesThatAreAllowed) {
  const Format triangle = parsed("n in 2000..2000\nrepeat n: position of a in 1..9");
  Random random(1, 1);
  EXPECT_EQ(triangle.generate(random, {.most_bytes = 1 << 20}).obstacle,
            "the limit of 1 MiB on an input");
  EXPECT_TRUE(triangle.generate(random, {}).input);
}

TEST(Generation, BlamesARuleOnASummaryAndNotItsValues) {
  Random random(1);
  EXPECT_EQ(parsed("3 of a in 1..9\n(sum a) % 30 = 29").generate(random, {}).obstacle,
            "`(sum a) % 30 = 29` on line 2");
}

TEST(Generation, NamesTheRuleThatRejectsEverything) {
  Random random(1);
  const Generated made =
      parsed("t in 1..9\nrepeat t:\n a in 1..1e9, b in 1..1e9, a <= b\n a*a = 2*b*b")
          .generate(random, {});
  EXPECT_FALSE(made.input);
  EXPECT_EQ(made.obstacle, "`a*a = 2*b*b` on line 4");
}

}  // namespace
}  // namespace refute
