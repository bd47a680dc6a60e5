// Ties columns to the number of vertices if they form a tree, as edges or as a list of parents.
#include <algorithm>
#include <ranges>
#include <utility>

#include "gen/format/graph.h"
#include "gen/format/parent_links.h"
#include "gen/infer/columns/comparisons.h"
#include "gen/infer/columns/example_stats.h"

namespace refute::inference {
namespace {

using format::Type;

// The n-1 edges of a tree name the same number that counts them.
bool may_be_tree(const Table& table) {
  return table.count != nullptr && every_run(table, [&](std::size_t begin, std::size_t end) {
           return std::cmp_equal((*table.count)[table.tests[begin]] - 1, end - begin);
         });
}

// Whether the first two columns join all vertices of each tree, if those are numbered from `first`.
bool spans_tree(const Table& table, std::int64_t first) {
  return every_run(table, [&](std::size_t begin, std::size_t end) {
    const std::int64_t vertices = (*table.count)[table.tests[begin]];
    std::vector<format::Edge> edges;
    for (std::size_t row = begin; row < end; ++row) {
      const auto& [u, v] = edges.emplace_back(table.columns[0][row], table.columns[1][row]);
      if (std::min(u, v) < first || std::max(u, v) >= first + vertices) return false;
    }
    return !format::check_graph({.acyclic = true}, vertices, edges);
  });
}

// Even a few edges seldom form a tree by chance, so that counts for more than the ends' ranges.
void tie_ends_of_tree(Table& table) {
  constexpr std::size_t kFewEdges = 3;
  if (table.columns.size() < 2 || table.tests.size() < kFewEdges || !may_be_tree(table)) return;
  const auto ends = std::views::take(table.columns, 2);
  if (std::ranges::count(ends, Type::integer, &Column::type) < 2) return;
  for (const std::int64_t first : {1, 0}) {
    if (!spans_tree(table, first)) continue;
    for (Column& end : ends) {
      end.limit = table.count;
      end.range.low = first;
      end.stays_below = first == 0;
      end.never_above.clear();
    }
  }
}

enum class Direction { forwards, backwards };

// The runs that are no list of parents, if the vertices end at `vertices + offset`.
std::size_t count_cyclic_runs(const Column& column, const Table& table, const Column& vertices,
                              std::int64_t offset, Direction direction) {
  std::size_t cyclic = 0;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    const auto rounds = static_cast<std::int64_t>(end - begin);
    const std::int64_t first = vertices[table.tests[begin]] + offset - rounds + 1;
    format::ParentLinks parents;
    bool is_forest = first == offset + 1 || first == offset + 2;
    for (std::int64_t round = 1; round <= rounds && is_forest; ++round) {
      const std::size_t row =
          begin + (direction == Direction::forwards ? round - 1 : rounds - round);
      const std::int64_t parent = column[row] - first + 1;
      is_forest =
          parent <= rounds && !parents.closes_cycle(round, parent, column.range.low >= first);
      parents.set(round, parent);
    }
    cyclic += is_forest ? 0 : 1;
    return true;
  });
  return cyclic;
}

// Parents that always come before their children have a simpler rule.
void tie_parents(Column& column, const Table& table, std::span<Column* const> scalars) {
  const auto [low, high] = column.range;
  if (column.type != Type::integer || low < -1 || low > 1 || high > INT32_MAX ||
      stays_within_position(column, table, 1))
    return;
  for (const Column* vertices : scalars) {
    for (const std::int64_t offset : {0, -1}) {
      // The same values in the opposite order show how often chance makes a cycle.
      if (vertices->range.low < 0 || vertices->range.high > INT32_MAX ||
          count_cyclic_runs(column, table, *vertices, offset, Direction::forwards) > 0 ||
          count_cyclic_runs(column, table, *vertices, offset, Direction::backwards) <
              kExpectedBreaks)
        continue;
      column.limit = vertices;
      column.stays_below = offset < 0;
      column.never_above.clear();
      column.is_parent = true;
      return;
    }
  }
}

}  // namespace

void find_trees(Table& table, std::span<Column* const> scalars) {
  tie_ends_of_tree(table);
  for (Column& column : table.columns) tie_parents(column, table, scalars);
}

}  // namespace refute::inference
