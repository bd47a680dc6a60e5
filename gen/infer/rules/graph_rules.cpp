#include "gen/infer/rules/graph_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/column_rules.h"
#include "gen/infer/rules/graphs.h"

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

}  // namespace

std::optional<Clauses> graph_properties(const SectionStats& part, bool is_first_guess) {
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
  const std::size_t edges = table.tests.size();
  const Graphs graphs(table);
  const Comparisons ends = compare(from, to);
  const bool is_ordered = ends.above == 0 || ends.below == 0;
  const bool is_forest = graphs.all_keep({.acyclic = true});
  const bool is_simple = is_forest || graphs.all_keep({.simple = true});
  const bool is_connected = graphs.all_keep({.connected = true});
  // Ranges l <= r look like edges too, but they repeat, or are one element long.
  if (is_ordered && !is_simple && !is_connected) return std::nullopt;
  if (is_ordered && ends.equal > 0) return std::nullopt;
  if (is_ordered && !is_connected && edges < kFewComparisons) return std::nullopt;
  // Two rankings of the same things look like a set of cycles.
  if (!is_connected && edges >= kManyEdges && distinctness(table, 0, 1) != Evidence::none &&
      distinctness(table, 1, 1) != Evidence::none && !is_forest)
    return std::nullopt;
  const bool is_dag =
      !is_forest && !is_ordered && graphs.all_keep({.directed = true, .acyclic = true});
  const bool is_simple_directed = !is_simple && graphs.all_keep({.directed = true, .simple = true});
  Clauses clauses;
  if (is_dag || is_simple_directed) clauses.emplace_back("directed");
  // A few edges often form a forest by chance. Without that rule, the graph should stay simple.
  const bool may_get_cycles = is_first_guess && !is_connected && edges < kFewComparisons;
  if ((is_simple && (!is_forest || may_get_cycles)) || is_simple_directed)
    clauses.emplace_back("simple");
  if (!is_simple && !is_simple_directed && ends.equal == 0) clauses.emplace_back("loopless");
  if (is_connected) clauses.emplace_back("connected");
  if (is_forest || is_dag) clauses.emplace_back("acyclic");
  // Samples often list parents first, also where the statement allows any order.
  if (is_forest && edges >= kManyEdges && graphs.all_keep({.rooted = true})) {
    clauses.emplace_back("rooted");
    if (!is_ordered && to.count_of(graphs.first_vertex()) == 0)
      clauses.push_back(fmt::format("v != {}", graphs.first_vertex()));
  }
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
