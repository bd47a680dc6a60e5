// JSON, JUnit and HTML. tests/scripts/browser_test.py opens the page in a browser.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "driver/report/graph_svg.h"
#include "driver/report/html.h"
#include "driver/report/json.h"
#include "driver/report/junit.h"
#include "driver/report/printable.h"
#include "driver/report/shapes.h"
#include "gen/text.h"
#include "tests/driver/report/results.h"

namespace refute {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Json parsed(const Result& result) { return Json::parse(json_report(result)); }

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

// Tokens are numbered in order, with one for each line's end.
Outline outline_of(std::string_view input, std::vector<Axis> axes) {
  Outline outline{.axes = std::move(axes)};
  while (!input.empty()) {
    for (std::string_view line = take_line(input); !line.empty();) {
      outline.tokens.push_back({std::string(take_word(line)), TokenKind::integer});
    }
    outline.tokens.push_back({"\n", TokenKind::line_end});
  }
  return outline;
}

TEST(Json, HasTheFieldsOfVersionOne) {
  Result result = wrong_answer();
  result.distinct = 1498;
  result.warnings = {{"few_distinct_inputs", "..."}};
  const Json promised = Json::parse(R"({
    "version": 1, "result": "counterexample", "seed": 7, "cases": 1520, "distinct": 1498,
    "skipped": 0, "search_seconds": 0.04, "engine": "snapshot",
    "warnings": [{"code": "few_distinct_inputs", "message": "..."}],
    "counterexample": {
      "verdict": "WA", "case": 37, "shrink_complete": true,
      "input": "2 2 4\n1 5\n0 0\n0\n", "expected": "2\n", "actual": "3\n", "valid_by": "validator",
      "path": "out/wa-5e1c09.in", "replay": "refute test sol.cpp out/wa-5e1c09.in"}})")
                            .flatten();
  Json found = parsed(result).flatten();
  for (const auto& [key, value] : promised.items()) EXPECT_EQ(found[key], value) << key;
  EXPECT_FALSE(parsed(result).contains("guess"));
}

TEST(Json, NamesEveryOutcome) {
  EXPECT_EQ(parsed({})["result"], "passed");
  EXPECT_EQ(parsed({.interrupted = true})["result"], "interrupted");
  EXPECT_EQ(parsed({.submissions = {{"a.cc", false, Verdict::ok}}})["result"], "counterexample");
  Json failed = parsed({.error = usage_error("no such flag")});
  EXPECT_EQ(failed["result"], "error");
  EXPECT_EQ(failed["error"], Json({{"culprit", "usage"}, {"message", "no such flag"}}));
}

TEST(Json, CutsTextAtAMebibyteBetweenCharacters) {
  Result result = wrong_answer();
  const std::string start((1 << 20) - 1, 'a');
  result.counterexample->judgement = {.verdict = Verdict::output_limit, .actual = start + "한글"};
  Json found = parsed(result)["counterexample"];
  EXPECT_TRUE(found["actual"] == start);
  EXPECT_TRUE(found.at("expected").is_null());
}

TEST(Json, CarriesAnyBytes) {
  const std::string text = json_report(hostile_result());
  EXPECT_EQ(printable(text), text);
  EXPECT_THAT(Json::parse(text)["counterexample"]["actual"].get<std::string>(),
              AllOf(HasSubstr("\x1b[2J"), HasSubstr("\ufffd"), HasSubstr("한글")));
}

TEST(Junit, TellsEachOutcomeOnce) {
  Result result = wrong_answer();
  result.tests = {{"a.in"}};
  EXPECT_THAT(junit_report(result),
              AllOf(HasSubstr(R"(tests="2" failures="1" errors="0")"),
                    HasSubstr(R"(<failure type="WA" message="Wrong answer on case 37)")));
  result.tests.push_back({"b.in", Verdict::wrong_answer});
  result.counterexample->origin = "b.in";
  EXPECT_THAT(junit_report(result), HasSubstr(R"(tests="2" failures="1" errors="0")"));
  EXPECT_THAT(junit_report({.search_seconds = 1}),
              HasSubstr(R"(tests="1" failures="0" errors="0")"));
  EXPECT_THAT(junit_report({.error = usage_error("no")}),
              AllOf(HasSubstr(R"(errors="1")"), HasSubstr(R"(<error type="usage" message="no">)")));
  EXPECT_THAT(junit_report({.interrupted = true}), HasSubstr(R"(skipped="1")"));
}

TEST(Markup, AProgramsOutputStaysText) {
  const std::string xml = junit_report(hostile_result());
  const std::string html = html_report(hostile_result());
  for (const std::string& text : {xml, html}) {
    EXPECT_EQ(printable(text), text);
    EXPECT_THAT(text, AllOf(HasSubstr("&lt;script&gt;alert(1)"), Not(HasSubstr("<script>alert")),
                            Not(HasSubstr("]]>")), Not(HasSubstr("&\"")), HasSubstr("한글")));
  }
}

TEST(Html, MarksTheDifferenceInBothOutputs) {
  EXPECT_THAT(html_report(wrong_answer("1 20\n", "1 31\n", 2, 2)),
              AllOf(HasSubstr("1 <mark>20</mark>"), HasSubstr("1 <mark>31</mark>"),
                    HasSubstr("refute test sol.cpp"), HasSubstr("delete slices")));
}

TEST(Shapes, ReadsGridsAndSquares) {
  const Grid grid = {{"1", "2"}, {"3", "4"}};
  const std::vector<std::vector<TokenId>> rows = {{0, 1, 2}, {3, 4, 5}};
  EXPECT_THAT(
      shapes_of(outline_of("1 2\n3 4\n",
                           {{.kind = AxisKind::rows, .slices = rows, .partner = 1},
                            {.kind = AxisKind::columns, .slices = {{0, 3}, {1, 4}}, .partner = 0}}))
          .grids,
      testing::ElementsAre(grid));
  EXPECT_THAT(shapes_of(outline_of("1 2\n3 4\n", {{.kind = AxisKind::square,
                                                   .slices = {{0, 1, 2, 3}, {1, 3, 4, 5}}}}))
                  .grids,
              testing::ElementsAre(grid));
}

TEST(Shapes, ReadsWeightedEdgesAndListsOfParents) {
  const auto graph = [](std::string_view input, std::vector<Index> ends,
                        std::vector<std::vector<TokenId>> edges) {
    const Shapes shapes = shapes_of(
        outline_of(input, {{.kind = AxisKind::vertices,
                            .slices = {{}, {}, {}},
                            .indexes = std::move(ends),
                            .partner = 1},
                           {.kind = AxisKind::edges, .slices = std::move(edges), .partner = 0}}));
    std::string text;
    for (const Edge& edge : shapes.graphs.at(0).edges) {
      text += std::to_string(edge.from) + "-" + std::to_string(edge.to) + ":" + edge.label + " ";
    }
    return text;
  };
  EXPECT_EQ(graph("1 3 70\n2 2 80\n", {{0}, {1}, {4}, {5}}, {{0, 1, 2, 3}, {4, 5, 6, 7}}),
            "0-2:70 1-1:80 ");
  EXPECT_EQ(graph("1 2\n", {{0}, {1}}, {{0}, {1}}), "0-1: 1-2: ");
}

TEST(Shapes, TellsATreeFromAGraph) {
  Graph graph{.labels = {"", "", "<b>"}, .edges = {{0, 1}, {0, 2, "7"}}};
  EXPECT_THAT(graph_figure(graph),
              AllOf(HasSubstr("A tree of 3 vertices and 2 edges"), HasSubstr("&lt;b&gt;")));
  graph.edges.push_back({2, 2});
  EXPECT_THAT(graph_figure(graph), HasSubstr("A graph of 3 vertices and 3 edges"));
  EXPECT_EQ(occurrences(graph_figure(graph), R"(class="edge")"), 3);
}

TEST(Shapes, LeavesOutWhatIsTooLargeToRead) {
  const std::vector<std::vector<TokenId>> many(kMostVertices + 1);
  const Shapes shapes =
      shapes_of({.axes = {{.kind = AxisKind::vertices, .slices = many, .partner = 1},
                          {.kind = AxisKind::edges, .partner = 0}}});
  EXPECT_TRUE(shapes.graphs.empty());
  EXPECT_EQ(shapes.left_out, 1);
}

}  // namespace
}  // namespace refute
