#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "gen/format/graph.h"

namespace refute::format {
namespace {

// Renumbers the vertices that edges touch from 0 on, and tells how many they are.
std::size_t compress(std::vector<Edge>& edges) {
  std::vector<std::int64_t> names;
  for (const auto& [from, to] : edges) names.insert(names.end(), {from, to});
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const auto rank = [&](std::int64_t name) {
    return std::lower_bound(names.begin(), names.end(), name) - names.begin();
  };
  for (Edge& edge : edges) edge = {rank(edge.first), rank(edge.second)};
  return names.size();
}

std::optional<std::size_t> find_repeat(std::span<const Edge> edges, bool directed) {
  std::vector<std::pair<Edge, std::size_t>> sorted;
  for (Edge edge : edges) {
    if (!directed && edge.first > edge.second) std::swap(edge.first, edge.second);
    sorted.emplace_back(edge, sorted.size());
  }
  std::ranges::sort(sorted);
  std::optional<std::size_t> first;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].first != sorted[i - 1].first) continue;
    first = std::min(sorted[i].second, first.value_or(edges.size()));
  }
  return first;
}

bool has_directed_cycle(std::size_t vertices, std::vector<Edge> edges) {
  std::ranges::sort(edges);
  std::vector<std::size_t> incoming(vertices);
  for (const Edge& edge : edges) ++incoming[edge.second];
  std::vector<std::int64_t> freed;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    if (incoming[vertex] == 0) freed.push_back(static_cast<std::int64_t>(vertex));
  }
  for (std::size_t next = 0; next < freed.size(); ++next) {
    auto edge = std::lower_bound(edges.begin(), edges.end(), Edge{freed[next], 0});
    for (; edge != edges.end() && edge->first == freed[next]; ++edge) {
      if (--incoming[edge->second] == 0) freed.push_back(edge->second);
    }
  }
  return freed.size() < vertices;
}

}  // namespace

std::optional<GraphFault> check_graph(const GraphRules& rules, std::int64_t vertices,
                                      std::span<const Edge> edges) {
  for (std::size_t i = 0; i < edges.size() && !rules.allows_loops(); ++i) {
    if (edges[i].first == edges[i].second) return GraphFault{i, "this edge is a loop"};
  }
  if (const auto repeat = rules.simple ? find_repeat(edges, rules.directed) : std::nullopt) {
    return GraphFault{repeat, "this edge is there already"};
  }
  std::unordered_set<std::int64_t> children;
  for (std::size_t i = 0; i < edges.size() && rules.rooted; ++i) {
    if (!children.insert(edges[i].second).second)
      return GraphFault{i, "this edge gives a vertex a second parent"};
  }
  if (!rules.connected && !rules.acyclic && !rules.rooted) return std::nullopt;

  std::vector<Edge> dense(edges.begin(), edges.end());
  std::vector<std::int64_t> leader(compress(dense));
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::int64_t vertex) {
    while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
    return vertex;
  };
  std::int64_t pieces = vertices;
  for (std::size_t i = 0; i < dense.size(); ++i) {
    const std::int64_t a = find(dense[i].first);
    const std::int64_t b = find(dense[i].second);
    if (a == b && rules.is_forest()) return GraphFault{i, "this edge closes a cycle"};
    if (a != b) --pieces;
    leader[a] = b;
  }
  if (rules.connected && pieces > 1) return GraphFault{{}, "the graph is not connected"};
  if (rules.acyclic && rules.directed && has_directed_cycle(leader.size(), std::move(dense))) {
    return GraphFault{{}, "the graph has a cycle"};
  }
  return std::nullopt;
}

}  // namespace refute::format
