#pragma once

#include <algorithm>
#include <ranges>
#include <vector>

#include "gen/format/graph.h"
#include "gen/infer/columns/example_stats.h"

namespace refute::inference {

// With fewer edges than this in all tests together, a graph has many a property by chance.
constexpr std::size_t kManyEdges = 200;

// The graph of each test. The first two columns of the table are the ends of the edges.
class Graphs {
 public:
  explicit Graphs(const Table& table)
      : vertices_(*table.columns[0].limit),
        first_vertex_(table.columns[0].stays_below ? 0 : 1),
        edges_(vertices_.cells.size()) {
    for (std::size_t row = 0; row < table.tests.size(); ++row)
      edges_[table.tests[row]].emplace_back(table.columns[0][row], table.columns[1][row]);
  }

  const Column& vertices() const { return vertices_; }  // their number
  std::int64_t first_vertex() const { return first_vertex_; }
  auto tests() const { return std::views::iota(std::size_t{0}, edges_.size()); }

  bool keeps(std::size_t test, const format::GraphRules& rules) const {
    return !check_graph(rules, vertices_[test], edges_[test]);
  }
  bool all_keep(const format::GraphRules& rules) const {
    return std::ranges::all_of(tests(), [&](std::size_t test) { return keeps(test, rules); });
  }

 private:
  const Column& vertices_;
  std::int64_t first_vertex_;
  std::vector<std::vector<format::Edge>> edges_;
};

}  // namespace refute::inference
