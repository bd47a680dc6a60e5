// Graphs with given properties: checking one, and making one. Vertices count from 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gen/random.h"

namespace refute::format {

using Edge = std::pair<std::int64_t, std::int64_t>;

struct GraphRules {
  bool directed = false;
  bool loopless = false;
  bool simple = false;     // no loop and no edge twice
  bool connected = false;  // whichever way the edges point
  bool acyclic = false;
  bool rooted = false;     // a forest whose edges go from parents to their children
  bool ascending = false;  // a condition wants the lower end first; only the generator uses this

  bool has_rules() const { return !allows_loops() || connected; }
  bool allows_loops() const { return !loopless && !simple && !acyclic && !rooted; }
  bool is_forest() const { return rooted || (acyclic && !directed); }
  bool allows_both_ways() const { return directed && !acyclic && !rooted && !ascending; }
};

struct GraphFault {
  std::optional<std::size_t> edge;  // none if no single edge is wrong
  std::string message;
};

// O(m log m), however many vertices there are.
std::optional<GraphFault> check_graph(const GraphRules& rules, std::int64_t vertices,
                                      std::span<const Edge> edges);

// In one of the classic shapes, or nothing if no such graph exists.
std::optional<std::vector<Edge>> draw_graph(Random& random, Random& shapes, const GraphRules& rules,
                                            std::int64_t vertices, std::int64_t edges);

// In a rooted forest, swaps the names of this vertex and the root of its tree.
void make_root(std::int64_t vertex, std::span<Edge> edges);

}  // namespace refute::format
