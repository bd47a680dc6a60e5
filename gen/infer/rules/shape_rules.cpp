#include "gen/infer/rules/shape_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "gen/format/polygon.h"
#include "gen/infer/columns/comparisons.h"

namespace refute::inference {

using format::Type;

namespace {

// Without a limit, each degree is much rarer than the one before it, until none is left.
Clauses degree_limit(const Table& table) {
  constexpr std::size_t kManyVertices = 50;
  std::map<std::int64_t, std::size_t> vertices_with_degree;
  std::size_t with_room_for_more = 0;
  std::int64_t most = 0;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    std::map<std::int64_t, std::int64_t> degrees;
    for (std::size_t row = begin; row < end; ++row) {
      for (const Column& ends : std::views::take(table.columns, 2)) ++degrees[ends[row]];
    }
    for (const std::int64_t degree : std::views::values(degrees)) {
      ++vertices_with_degree[degree];
      if (degree > most) with_room_for_more = 0;
      most = std::max(most, degree);
      with_room_for_more += degree == most && std::ssize(degrees) > degree + 1 ? 1 : 0;
    }
    return true;
  });
  if (with_room_for_more < kManyVertices ||
      3 * vertices_with_degree[most] < vertices_with_degree[most - 1])
    return {};
  return {fmt::format("max degree {}", most)};
}

// The strongest rule on paths that held in a directed graph.
Clauses paths(const Column& vertex, auto holds) {
  const std::int64_t first = vertex.stays_below ? 0 : 1;
  const auto has_path = [&](format::PathEnds<std::int64_t> ends) {
    return holds({.directed = true, .connected = true, .path = ends});
  };
  if (has_path({})) return {"path from all to all"};
  if (has_path({.from = first})) return {fmt::format("path from {} to all", first)};
  if (has_path({.to = first})) return {fmt::format("path from all to {}", first)};
  return {};
}

}  // namespace

Clauses polygon_properties(const Table& table) {
  // Each corner after the second could have turned the other way.
  constexpr std::size_t kFewTurns = 3;
  const auto is_coordinate = [](const Column& column) {
    return column.type == Type::integer && column.range.low >= -format::kMaxCoordinate &&
           column.range.high <= format::kMaxCoordinate;
  };
  if (table.columns.size() != 2 || !std::ranges::all_of(table.columns, is_coordinate)) return {};
  for (const bool is_clockwise : {false, true}) {
    std::size_t turns = 0;
    const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
      std::vector<format::Edge> corners;
      for (std::size_t row = begin; row < end; ++row)
        corners.emplace_back(table.columns[is_clockwise][row], table.columns[!is_clockwise][row]);
      turns += corners.size() > 3 ? corners.size() - 2 : 0;
      return corners.size() >= 3 && !format::find_bad_corner(corners);
    });
    if (held && turns >= kFewTurns) return {is_clockwise ? "convex, clockwise" : "convex"};
  }
  return {};
}

std::optional<Clauses> graph_properties(const SectionStats& part, bool is_first_guess) {
  constexpr std::size_t kManyEdges = 200;
  const Table& table = part.lines[0].head;
  if (part.count == nullptr || part.lines.size() > 1 || part.lines[0].shape.tail != Tail::none ||
      table.columns.size() < 2)
    return std::nullopt;
  const Column& from = table.columns[0];
  const Column& to = table.columns[1];
  if (!from.is_index() || !to.is_index() || from.limit != to.limit ||
      from.limit->type != Type::integer || !from.limit->is_count ||
      from.stays_below != to.stays_below)
    return std::nullopt;
  std::vector<format::Edge> edges;
  for (std::size_t row = 0; row < table.tests.size(); ++row) edges.emplace_back(from[row], to[row]);
  const auto holds = [&](format::GraphRules rules) {
    // A test without edges has no run, and is connected only if it has one vertex.
    std::vector<bool> has_edges(from.limit->cells.size());
    const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
      has_edges[table.tests[begin]] = true;
      return !check_graph(rules, (*from.limit)[table.tests[begin]],
                          std::span(edges).subspan(begin, end - begin));
    });
    for (std::size_t test = 0; test < has_edges.size(); ++test) {
      if (rules.connected && !has_edges[test] && (*from.limit)[test] > 1) return false;
    }
    return held;
  };
  const Comparisons ends = compare(from, to);
  const bool is_ordered = ends.above == 0 || ends.below == 0;
  const bool is_forest = holds({.acyclic = true});
  const bool is_simple = is_forest || holds({.simple = true});
  const bool is_connected = holds({.connected = true});
  // Ranges l <= r look like edges too, but they repeat, or are one element long.
  if (is_ordered && !is_simple && !is_connected) return std::nullopt;
  if (is_ordered && ends.equal > 0) return std::nullopt;
  if (is_ordered && !is_connected && edges.size() < kFewComparisons) return std::nullopt;
  const bool is_dag = !is_forest && !is_ordered && holds({.directed = true, .acyclic = true});
  const bool is_simple_directed = !is_simple && holds({.directed = true, .simple = true});
  Clauses clauses;
  if (is_dag || is_simple_directed) clauses.emplace_back("directed");
  // A few edges often form a forest by chance. Without that rule, the graph should stay simple.
  const bool may_get_cycles = is_first_guess && !is_connected && edges.size() < kFewComparisons;
  if ((is_simple && (!is_forest || may_get_cycles)) || is_simple_directed)
    clauses.emplace_back("simple");
  if (!is_simple && !is_simple_directed && ends.equal == 0) clauses.emplace_back("loopless");
  if (is_connected) clauses.emplace_back("connected");
  if (is_forest || is_dag) clauses.emplace_back("acyclic");
  // Samples often list parents first, also where the statement allows any order.
  if (is_forest && edges.size() >= kManyEdges && holds({.rooted = true})) {
    clauses.emplace_back("rooted");
    const std::int64_t first_vertex = to.stays_below ? 0 : 1;
    if (!is_ordered && to.count_of(first_vertex) == 0)
      clauses.push_back(fmt::format("v != {}", first_vertex));
  }
  if ((edges.size() >= kManyEdges || is_first_guess) && (is_dag || is_simple_directed))
    append(clauses, paths(from, holds));
  append(clauses, degree_limit(table));
  // Pairs that follow no rule could also be the cells of a square.
  return clauses.empty() ? std::nullopt : std::optional(clauses);
}

void untie_weights(ExampleStats& stats) {
  for (SectionStats& part : stats.sections) {
    if (stats.is_large_sample || !graph_properties(part)) continue;
    for (Column& weight : std::views::drop(part.lines[0].head.columns, 2)) {
      if (weight.type == Type::integer) weight.limit = nullptr;
    }
  }
}

}  // namespace refute::inference
