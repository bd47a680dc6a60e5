// Graphs with given properties: checking one, and making one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gen/random.h"

namespace refute::format {

using Edge = std::pair<std::int64_t, std::int64_t>;

// An end that is not given stands for every vertex.
template <class Vertex>
struct PathEnds {
  std::optional<Vertex> from;
  std::optional<Vertex> to;
};

struct GraphRules {
  bool directed = false;
  bool loopless = false;
  bool simple = false;     // no loop and no edge twice
  bool connected = false;  // whichever way the edges point
  bool acyclic = false;
  bool rooted = false;     // a forest whose edges go from parents to their children
  bool ascending = false;  // a condition wants the lower end first; only the generator uses this
  std::optional<std::int64_t> root;  // a condition says it has no parent; also for the generator
  std::optional<std::int64_t> max_degree;
  std::optional<PathEnds<std::int64_t>> path;

  bool has_rules() const { return !allows_loops() || connected || max_degree || path; }
  bool has_rule_on_whole() const { return connected || acyclic || rooted || max_degree || path; }
  // Any spanning tree and any further edges would keep its rules on the whole graph.
  bool can_be_repaired() const {
    return connected && !rooted && !max_degree && !path && !(acyclic && directed);
  }
  bool has_directions() const { return directed || rooted; }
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

// Each vertex that a path from `start` leads to, in the order of their distances. With it comes the
// position of the last edge of that path.
std::vector<std::pair<std::int64_t, std::size_t>> reachable_from(std::int64_t start,
                                                                 std::span<const Edge> edges,
                                                                 bool has_directions);

struct GraphSize {
  std::int64_t vertices = 0;
  std::int64_t edges = 0;
  std::int64_t first_vertex = 0;
};

// In one of the classic shapes, or nothing if it finds no such graph.
std::optional<std::vector<Edge>> draw_graph(Random& random, Random& shapes, const GraphRules& rules,
                                            GraphSize size);

// Replaces the planned edges that are not allowed, as by `u <= k`. Nothing if it finds too few
// edges.
std::optional<std::vector<Edge>> repair_connected_graph(Random& random, const GraphRules& rules,
                                                        GraphSize size,
                                                        const std::function<bool(Edge)>& is_allowed,
                                                        std::span<const Edge> planned);

}  // namespace refute::format
