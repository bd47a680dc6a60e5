// Builds a graph that keeps its rules: a tree, then more edges, and then names for the vertices.
#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "gen/format/graph_shapes.h"

namespace refute::format {
namespace {

// Whether all vertices must be reached along directed edges, as in a tree that keeps its
// directions.
bool must_reach_all(const GraphRules& rules) {
  return rules.path && rules.has_directions() && !(rules.path->from && rules.path->to);
}

// Leads an edge from each leaf back to the root. If those are too many, the tree becomes a path.
void close_cycles(std::int64_t vertices, std::int64_t most_edges, std::vector<Edge>& tree) {
  std::vector<bool> is_leaf(vertices, true);
  for (const Edge& edge : tree) is_leaf[edge.first] = false;
  if (std::ssize(tree) + std::ranges::count(is_leaf, true) > most_edges) {
    for (Edge& edge : tree) edge.first = edge.second - 1;
    std::fill(is_leaf.begin(), is_leaf.end() - 1, false);
  }
  for (std::int64_t vertex = 1; vertex < vertices && std::ssize(tree) < most_edges; ++vertex) {
    if (is_leaf[vertex]) tree.emplace_back(vertex, 0);
  }
}

// Hides the order in which the graph was built, or keeps it: that is the worst case of many
// programs. This gives the new name of vertex 0.
std::int64_t disguise(Random& random, Random& shapes, const GraphRules& rules,
                      std::int64_t vertices, std::vector<Edge>& edges) {
  const bool keeps_directions = rules.rooted || must_reach_all(rules);
  std::vector<std::int64_t> names(vertices);
  std::iota(names.begin(), names.end(), 0);
  const bool orderly = shapes.chance(0.4);
  if (!orderly) random.shuffle(names);
  if (orderly && shapes.chance(0.3)) std::ranges::reverse(names);
  if (keeps_directions && rules.ascending) std::ranges::sort(names);
  const double flips = orderly || rules.directed ? static_cast<double>(shapes.below(2)) : 0.5;
  for (Edge& edge : edges) {
    edge = {names[edge.first], names[edge.second]};
    if (rules.ascending ? edge.first > edge.second : !keeps_directions && random.chance(flips)) {
      std::swap(edge.first, edge.second);
    }
  }
  if (!orderly) random.shuffle(edges);
  if (orderly && shapes.chance(0.3)) std::ranges::reverse(edges);
  return names[0];
}

void swap_names(std::int64_t a, std::int64_t b, std::span<Edge> edges) {
  const auto renamed = [&](std::int64_t end) { return end == a ? b : end == b ? a : end; };
  for (Edge& edge : edges) edge = {renamed(edge.first), renamed(edge.second)};
}

// In a rooted forest, swaps the names of this vertex and the root of its tree.
void make_root(std::int64_t vertex, std::span<Edge> edges) {
  std::unordered_map<std::int64_t, std::int64_t> parents;
  for (const auto& [parent, child] : edges) parents[child] = parent;
  std::int64_t root = vertex;
  while (parents.contains(root)) root = parents[root];
  swap_names(root, vertex, edges);
}

// Turns all edges around. The names are turned too, so that a lower end stays first. This gives
// the new name of `vertex`.
std::int64_t mirror(GraphSize size, std::int64_t vertex, std::span<Edge> edges) {
  const std::int64_t ends = 2 * size.first_vertex + size.vertices - 1;
  for (Edge& edge : edges) edge = {ends - edge.second, ends - edge.first};
  return ends - vertex;
}

// If no path leads from `from` to `to`, this gives two joined vertices their names. Where names
// must stay in order, it leads an edge to `to` instead.
void make_path(Random& random, const GraphRules& rules, std::int64_t from, std::int64_t to,
               std::span<Edge> edges) {
  const auto reach = [&] { return reachable_from(from, edges, rules.has_directions()); };
  auto reached = reach();
  if (from == to || edges.empty() || std::ranges::count(std::views::keys(reached), to) > 0) return;
  if (reached.empty() && !rules.ascending) {
    swap_names(edges[random.below(edges.size())].first, from, edges);
    reached = reach();
  }
  if (reached.empty()) {
    edges[random.below(edges.size())] = {from, to};
    return;
  }
  const auto [vertex, last_edge] = random.chance(0.5) ? reached.back() : random.pick(reached);
  if (!rules.ascending) return swap_names(vertex, to, edges);
  Edge& edge = edges[last_edge];
  const std::int64_t before = edge.first == vertex ? edge.second : edge.first;
  edge = std::minmax(before, to);
}

// `source` is the root of the tree that the graph was built from.
void meet_path_rule(Random& random, const GraphRules& rules, GraphSize size, std::int64_t source,
                    std::span<Edge> edges) {
  const auto [from, to] = *rules.path;
  if (from && to) return make_path(random, rules, *from, *to, edges);
  if (from) swap_names(source, *from, edges);
  if (to) swap_names(mirror(size, source, edges), *to, edges);
}

}  // namespace

std::optional<std::vector<Edge>> draw_graph(Random& random, Random& shapes, const GraphRules& rules,
                                            GraphSize size) {
  const std::int64_t edges = size.edges;
  if (size.vertices < 1) return edges == 0 ? std::optional(std::vector<Edge>()) : std::nullopt;
  if (rules.connected && edges < size.vertices - 1) return std::nullopt;
  // Vertices that no edge could reach are left out, so that the work depends on the edges alone.
  const std::int64_t vertices = std::min(size.vertices, 4 * edges + 1024);
  const std::int64_t pairs = vertices * (vertices - 1) / (rules.allows_both_ways() ? 1 : 2);
  if ((rules.is_forest() && edges >= vertices) || (rules.simple && edges > pairs) ||
      (edges > 0 && pairs == 0 && !rules.allows_loops())) {
    return std::nullopt;
  }
  std::vector<Edge> result;
  if (rules.connected || rules.is_forest() || shapes.chance(0.4))
    result = draw_tree(random, shapes, vertices, rules.max_degree.value_or(vertices));
  if (must_reach_all(rules) && !rules.path->from && !rules.path->to)
    close_cycles(vertices, edges, result);
  if (std::ssize(result) > edges) {
    if (random.chance(0.5)) random.shuffle(result);
    result.resize(edges);
  }
  if (!rules.max_degree) {
    add_edges(random, rules, vertices, edges, 3 * edges > pairs, result);
  } else if (!rules.is_forest()) {
    add_edges_within_degree(random, rules, vertices, edges, result);
  }
  const std::int64_t source = size.first_vertex + disguise(random, shapes, rules, vertices, result);
  for (Edge& edge : result)
    edge = {edge.first + size.first_vertex, edge.second + size.first_vertex};
  if (rules.root >= size.first_vertex && rules.root < size.first_vertex + size.vertices)
    make_root(*rules.root, result);
  if (rules.path) meet_path_rule(random, rules, size, source, result);
  // A degree or a path is met only as well as the other rules allow.
  const bool is_unsure = rules.max_degree || rules.path;
  if (is_unsure && (std::ssize(result) < edges || check_graph(rules, size.vertices, result)))
    return std::nullopt;
  return result;
}

}  // namespace refute::format
