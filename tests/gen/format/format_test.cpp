#include "gen/format/format.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string told(const InputError& error) {
  return fmt::format("{}:{}: {}", error.line, error.column, error.message);
}

std::string refusal_of(std::string_view text) {
  const auto result = Format::parse(text);
  return std::holds_alternative<InputError>(result) ? told(std::get<InputError>(result))
                                                    : "accepted";
}

std::string fault_of(std::string_view format, std::string_view input) {
  const std::optional<InputError> error = parsed(format).check(input);
  return error ? told(*error) : "valid";
}

TEST(FormatErrors, NameThePlaceAndWhatWasExpected) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "1:1: expected a line of input"},
      {"n in 1.10", "1:10: expected `..` and an upper bound, found the end of the line"},
      {"n in 1..", "1:9: expected an upper bound"},
      {"n in 1..5\nn of a in 1..m", "2:14: unknown name `m`"},
      {"n in 1..5 m in 1..5", "1:11: expected"},
      {"n in 1..5\nrepeat n\n  a in 1..2", "2:9: expected `:`"},
      {"n in 1..5\nrepeat n:\na in 1..2", "2:1: expected indented lines"},
      {"n in 1..5\n  a in 1..2", "2:3: expected the same indentation as on line 1"},
      {"s in [a-z{3}", "1:13: expected a closing `]`"},
      {"3 of a in 1..5, sortd", "1:17: expected `sortd in ...`"},
      {"n in 1..5\rn of a in 1..5\r", "1:1: the file's lines end with CR alone"},
      {"n in 1..5, distinct", "1:12: `distinct` must follow an array"},
      {"3 of a in 1..5\nb in 1..a", "2:9: `a` has no single value here"},
      {"s in [a–z]{2}", "1:6: this dash is not the ASCII `-`"},
      {"2 of p in 0.0..1.0\nsum p = 1",
       "2:5: expected an integer of up to 64 bits, found `p`. Reals"},
      {"s in [a]{2}, k in 1..s", "1:22: expected an integer, but s is a word; its length is |s|"},
      {"repeat 2, one of:\n  1\n  1, a in 1..2", "3:3: this tag is taken"},
      {"repeat 1..3:\n  a in 1..2", "1:8: expected `until end`"},
      {"repeat until end: a in 1..2\nb in 1..2", "2:1: nothing can be read after `until end`"},
      {"1..3 of a in 1..2, 1..3 of b in 1..2", "1:20: expected an exact count"},
      {"2 of a in 1..2, b in 1..2, sum a*b <= 9", "1:32: a has no single value where b is read"},
      {"s in [a]{0..3}", "1:1: expected a length of at least 1"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(refusal_of(text), StartsWith(message)) << text;
}

TEST(FormatErrors, NameABoundThatCannotBeMet) {
  const std::pair<const char*, const char*> cases[] = {
      {"n in 5..1", "1:1:"},
      {"n in 1..5, m in n+1..n", "1:12:"},
      {"n in 1..5\nm in 6..n", "2:1:"},
      {"x in 1e31..1e30", "1:6:"},
      {"a in 1..3, b in 5..9, a > b", "1:23:"},
      {"n in 10..20\nn of a in 1..5, distinct", "2:6:"},
      {"t in 3..5\nrepeat t: n in 10..20\nsum n <= 29", "3:1:"},
      {"n in 2..3, m in 4..9\ngraph n with m edges, simple", "2:1:"},
      {"n in 5..9, m in 0..3\ngraph n with m edges, connected", "2:1:"},
      {"s in [ab]{1..3}\ncount \"a\" in s = 4", "2:1:"},
  };
  for (const auto& [text, place] : cases) {
    EXPECT_THAT(refusal_of(text), testing::AllOf(StartsWith(place), HasSubstr("cannot be met")))
        << text;
  }
}

std::string nested(std::size_t depth) {
  std::string text;
  for (std::size_t i = 0; i < depth; ++i) text += std::string(i, ' ') + "repeat 1:\n";
  return text + std::string(depth, ' ') + "a in 1..2\n";
}

TEST(FormatErrors, RefuseWhatIsTooDeepOrTooLarge) {
  EXPECT_EQ(refusal_of(nested(32)), "accepted");
  EXPECT_THAT(refusal_of(nested(33)), HasSubstr("more than 32 deep"));
  EXPECT_THAT(refusal_of("n in 1.." + std::string(30'000, '(')), HasSubstr("more than 32 deep"));
  EXPECT_THAT(refusal_of("n in 1e4..1e5\nrepeat n: n of a in 0..9"), HasSubstr("64 MiB"));
  EXPECT_THAT(refusal_of("s in [a]{1e8}"), HasSubstr("64 MiB"));
  EXPECT_THAT(refusal_of(std::string(100'000, '\n')), HasSubstr("64 KiB"));
}

TEST(FormatCheck, NamesLineColumnAndRule) {
  const std::array<const char*, 3> cases[] = {
      {"n in 1..5", "6", "1:1: n is `6`, outside 1..5, which breaks `n in 1..5`"},
      {"n in 1..5", "03", "1:1: expected `n in 1..5`, found `03`"},
      {"n in 1..5", "1\n\n2", "3:1: expected the end of the input, found `2`"},
      {"2 of a in 1..5", "1\n2", "1:2: expected `a in 1..5`, found the end of the line"},
      {"2 of a in 1..5", "1 2 3", "1:5: expected the end of the line, found `3`"},
      {"a in -2^63..2^63-1", "9223372036854775808", "1:1: a is `9223372036854775808`, outside"},
      {"3 of a in 1..5, distinct", "1 2 1", "1:5: a is `1` a second time"},
      {"3 of a in 1..5, sorted", "2 2 1", "1:5: a is `1`, out of order"},
      {"3 of a in 1..5, increasing", "1 2 2", "1:5: a is `2`, out of order"},
      {"1..3 of a in 1..3, permutation", "1 2", "1:3: a value is missing"},
      {"l in 1..9, r in 1..9, l <= r", "5 4", "1:3: l is 5 and r is 4, which breaks `l <= r`"},
      {"s in [a-c]{3}", "abz", "1:3: s holds `z`"},
      {"s in [a-c]{3}", "ab", "1:1: s is `ab` of length 2, outside 3..3"},
      {"x in 0.0..1.0", "0.25", "1:1: expected `x in 0.0..1.0`"},
      {"x in 0..10^20-1", "100000000000000000000", "1:1: expected `x in 0..10^20-1`"},
      {"repeat 2: n in 1..9\nsum n <= 9", "5\n5",
       "2:1: the total is 10, which breaks `sum n <= 9`"},
      {"repeat 2: s in [.S]{2}\ncount \"S\" in s = 1", ".S\nS.", "2:1: the total is 2"},
      {"repeat 2, distinct: x in 1..2, y in 1..2", "1 2\n1  2", "2:1: `1 2` comes a second time"},
      {"repeat 1, one of:\n 1\n \"x\"", "2", "1:1: expected one of `1` `x`, found `2`"},
      {"repeat until \"0\": a in 1..2", "1\n", "1:2: expected `0`, found the end of the input"},
      {"repeat 1..2 until end: a in 1..2", "1\n1\n1", "3:1: the count is 3"},
      {"tree 4", "1 2\n2 3\n3 1", "3:1: this edge closes a cycle"},
      {"graph 3 with 2 edges, simple", "1 2\n2 1", "2:1: this edge is there already"},
      {"graph 3 with 2 edges, directed, simple", "1 2\n2 1", "valid"},
      {"graph 3 with 2 edges, loopless", "1 2\n3 3", "2:1: this edge is a loop"},
      {"graph 4 with 3 edges, connected", "1 2\n2 1\n3 4", "3:3: the graph is not connected"},
      {"graph 3 with 3 edges, directed, acyclic", "1 2\n2 3\n3 1", "3:3: the graph has a cycle"},
      {"graph 3 with 3 edges, directed, acyclic", "1 2\n2 3\n1 3", "valid"},
      {"n in 0..1e18\nrepeat n: 0 of a in 1..2", "1000000000000",
       "1:1: over 1000000 rounds are empty"},
      {"sum in 1..9, end in 1..9, sum < end", "1 2", "valid"},
  };
  for (const auto& [format, input, message] : cases)
    EXPECT_THAT(fault_of(format, input), StartsWith(message)) << format;
}

TEST(FormatCheck, TakesFilesAsPeopleSaveThem) {
  const char* format =
      "\xEF\xBB\xBFn in 0..3 \r\n\r\nn of a in 1..9\r\nrepeat 1:\r\n\ts in [a-z ]{3}";
  for (const char* input : {"2\n1 2\na b\n",
                            "\xEF\xBB\xBF"
                            "2\r\n\r\n 1\t2 \r\na b ",
                            "0\n\nabc\n\n", "0\nabc"}) {
    EXPECT_EQ(fault_of(format, input), "valid") << input;
  }
}

// Each slice as its tokens' text, with "/" for a line end.
std::vector<std::string> slices_of(const Outline& outline, AxisKind kind) {
  std::vector<std::string> slices;
  for (const Axis& axis : outline.axes) {
    for (const std::vector<TokenId>& slice : axis.slices) {
      std::string text;
      for (const TokenId id : slice)
        text += outline.tokens[id].text == "\n" ? "/" : outline.tokens[id].text;
      if (axis.kind == kind) slices.push_back(text);
    }
  }
  return slices;
}

TEST(FormatOutline, OneCountIsOneAxis) {
  const Outline outline = *parsed("n in 1..9\nn of a in 0..n\ns in [a-z]{n}\nn-1 of b in 0..9")
                               .outline("2\n1 2\nxy\n7");
  EXPECT_THAT(slices_of(outline, AxisKind::list), ElementsAre("1x", "2y7"));
  EXPECT_THAT(outline.axes[0].counts, ElementsAre(0));
  EXPECT_EQ(outline.axes[0].min_size, 1);
  EXPECT_EQ(outline.tokens[2].high, 2);
  EXPECT_EQ(outline.fields[outline.tokens[2].field].name, "a");
  EXPECT_EQ(outline.fields[outline.tokens[2].field].highest, 9);
}

TEST(FormatOutline, KnowsGridsAndTests) {
  const Outline grid =
      *parsed("n in 1..9, m in 1..9\nrepeat n: s in [a-z]{m}").outline("2 3\nabc\ndef");
  EXPECT_THAT(slices_of(grid, AxisKind::rows), ElementsAre("abc/", "def/"));
  EXPECT_THAT(slices_of(grid, AxisKind::columns), ElementsAre("ad", "be", "cf"));
  EXPECT_EQ(grid.axes[0].partner, 1);
  const Outline square = *parsed("n in 1..9\nrepeat n: n of a in 0..9").outline("2\n1 2\n3 4");
  EXPECT_THAT(slices_of(square, AxisKind::square), ElementsAre("12/3", "234/"));
  const Outline tests =
      *parsed("repeat until \"0\":\n n in 1..9\n n of a in 0..9").outline("1\n5\n2\n6 7\n0");
  EXPECT_THAT(slices_of(tests, AxisKind::tests), ElementsAre("1/5/", "2/67/"));
  const Outline points = *parsed("n in 1..9\nrepeat n: x in 0..9, y in 0..9").outline("1\n5 6");
  EXPECT_THAT(slices_of(points, AxisKind::tests), ElementsAre());
}

TEST(FormatOutline, TakesACountBeyondItsSpareSlicesForANumber) {
  const Format format = parsed("n in 1..1e6\ni in index n");
  EXPECT_EQ(format.outline_within("5000\n7", 5000)->axes.at(0).slices.size(), 5000);
  EXPECT_THAT(format.outline_within("5000\n7", 100)->axes, ElementsAre());
}

TEST(FormatOutline, KnowsTreesAndIndexes) {
  const Outline outline =
      *parsed("n in 1..9\ntree n from 0\nrepeat 1: x in 1..n").outline("3\n0 1\n2 1\n3");
  EXPECT_THAT(slices_of(outline, AxisKind::tree_edges), ElementsAre("01/", "21/"));
  const Axis& vertices = outline.axes[*outline.axes[0].partner];
  EXPECT_EQ(vertices.kind, AxisKind::vertices);
  EXPECT_EQ(vertices.slices.size(), 3);
  ASSERT_EQ(vertices.indexes.size(), 5);
  EXPECT_EQ(vertices.indexes.front().base, 0);
  EXPECT_EQ(vertices.indexes.back().base, 1);
  EXPECT_FALSE(parsed("tree 3").outline("1 2\n1 2"));
}

TEST(FormatManual, HasExamplesThatWork) {
  const std::string manual = source_file("docs/formats.md");
  std::string format;
  int inputs = 0;
  for (std::size_t start = 0; (start = manual.find("\n```", start)) != std::string::npos;) {
    const std::size_t body = manual.find('\n', start + 1) + 1;
    const std::size_t end = manual.find("```", body);
    const std::string text = manual.substr(body, end - body);
    if (manual.compare(start, 7, "\n```fmt") == 0) {
      format = text;
      Random random(1);
      EXPECT_TRUE(parsed(format).generate(random, {}).input) << format;
    } else {
      EXPECT_EQ(fault_of(format, text), "valid");
      ++inputs;
    }
    start = end;
  }
  EXPECT_GE(inputs, 5);
}

}  // namespace
}  // namespace refute
