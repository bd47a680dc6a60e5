#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "gen/format/graph.h"
#include "gen/union_find.h"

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

std::optional<GraphFault> check_degrees(std::int64_t most, std::span<const Edge> edges) {
  std::unordered_map<std::int64_t, std::int64_t> degrees;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (const std::int64_t end : {edges[i].first, edges[i].second}) {
      if (++degrees[end] > most)
        return GraphFault{i, fmt::format("this edge gives vertex {} degree {}", end, degrees[end])};
    }
  }
  return std::nullopt;
}

std::optional<GraphFault> check_path(const GraphRules& rules, std::int64_t vertices,
                                     std::span<const Edge> edges) {
  const auto [from, to] = *rules.path;
  if (from && to) {
    const auto reached = reachable_from(*from, edges, rules.has_directions());
    if (from == to || std::ranges::count(std::views::keys(reached), *to) > 0) return std::nullopt;
    return GraphFault{{}, fmt::format("no path leads from {} to {}", *from, *to)};
  }
  if (vertices <= 1) return std::nullopt;
  // All vertices reach each other if any one of them reaches all, and all reach it.
  const std::int64_t center = from.value_or(to.value_or(edges.empty() ? 1 : edges[0].first));
  const auto reaches_all = [&](std::span<const Edge> links) {
    return std::ssize(reachable_from(center, links, rules.has_directions())) == vertices - 1;
  };
  if (!to && !reaches_all(edges))
    return GraphFault{{}, fmt::format("some vertex cannot be reached from {}", center)};
  if (from) return std::nullopt;
  std::vector<Edge> backwards;
  for (const auto& [tail, head] : edges) backwards.emplace_back(head, tail);
  if (!reaches_all(backwards))
    return GraphFault{{}, fmt::format("some vertex has no path to {}", center)};
  return std::nullopt;
}

}  // namespace

std::vector<std::pair<std::int64_t, std::size_t>> reachable_from(std::int64_t start,
                                                                 std::span<const Edge> edges,
                                                                 bool has_directions) {
  std::vector<std::pair<std::int64_t, std::size_t>> leaving;  // a vertex, and an edge of it
  for (std::size_t i = 0; i < edges.size(); ++i) {
    leaving.emplace_back(edges[i].first, i);
    if (!has_directions) leaving.emplace_back(edges[i].second, i);
  }
  std::ranges::sort(leaving);
  std::unordered_set<std::int64_t> seen = {start};
  std::vector<std::pair<std::int64_t, std::size_t>> reached;
  for (std::size_t next = 0; next <= reached.size(); ++next) {
    const std::int64_t vertex = next == 0 ? start : reached[next - 1].first;
    auto entry = std::ranges::lower_bound(leaving, std::pair(vertex, std::size_t{0}));
    for (; entry != leaving.end() && entry->first == vertex; ++entry) {
      const auto [tail, head] = edges[entry->second];
      const std::int64_t other = tail == vertex ? head : tail;
      if (seen.insert(other).second) reached.emplace_back(other, entry->second);
    }
  }
  return reached;
}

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
  if (auto fault = rules.max_degree ? check_degrees(*rules.max_degree, edges) : std::nullopt)
    return fault;
  if (auto fault = rules.path ? check_path(rules, vertices, edges) : std::nullopt) return fault;
  if (!rules.connected && !rules.acyclic && !rules.rooted) return std::nullopt;

  std::vector<Edge> dense(edges.begin(), edges.end());
  const std::size_t touched = compress(dense);
  UnionFind components(touched);
  std::int64_t pieces = vertices;
  for (std::size_t i = 0; i < dense.size(); ++i) {
    const bool joins = components.merge(dense[i].first, dense[i].second);
    if (!joins && rules.is_forest()) return GraphFault{i, "this edge closes a cycle"};
    if (joins) --pieces;
  }
  if (rules.connected && pieces > 1) return GraphFault{{}, "the graph is not connected"};
  if (rules.acyclic && rules.directed && has_directed_cycle(touched, std::move(dense))) {
    return GraphFault{{}, "the graph has a cycle"};
  }
  return std::nullopt;
}

}  // namespace refute::format
