#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "gen/format/graph.h"

namespace refute::format {
namespace {

enum class Shape { path, star, caterpillar, broom, binary, deep, random };

std::int64_t parent_of(std::int64_t vertex, std::int64_t vertices, Shape shape, Random& random) {
  const std::int64_t half = vertices / 2;
  switch (shape) {
    case Shape::path:
      return vertex - 1;
    case Shape::star:
      return 0;
    case Shape::caterpillar:
      return vertex <= half ? vertex - 1 : random.between<std::int64_t>(0, half);
    case Shape::broom:
      return std::min(vertex - 1, half);
    case Shape::binary:
      return (vertex - 1) / 2;
    case Shape::deep:
      return random.between(std::max<std::int64_t>(0, vertex - 3), vertex - 1);
    default:
      return random.between<std::int64_t>(0, vertex - 1);
  }
}

std::vector<Edge> draw_tree(Random& random, Random& shapes, std::int64_t vertices) {
  const Shape shape = shapes.chance(0.3) ? Shape::random : static_cast<Shape>(shapes.below(6));
  std::vector<Edge> edges;
  for (std::int64_t vertex = 1; vertex < vertices; ++vertex) {
    edges.emplace_back(parent_of(vertex, vertices, shape, random), vertex);
  }
  return edges;
}

// Adds edges up to `count`. Each has its lower end first, unless edges may point both ways.
void add_edges(Random& random, const GraphRules& rules, std::int64_t vertices, std::size_t count,
               bool dense, std::vector<Edge>& edges) {
  if (edges.size() == count) return;
  std::unordered_set<std::int64_t> taken;
  const auto is_new = [&](Edge edge) {
    return !rules.simple || taken.insert(edge.first * vertices + edge.second).second;
  };
  for (const Edge& edge : edges) is_new(edge);

  // In this order the pairs make a complete graph, one vertex after another.
  if (rules.simple && (dense || random.chance(0.1))) {
    std::vector<Edge> pairs;
    for (std::int64_t to = 1; to < vertices && (dense || pairs.size() < count); ++to) {
      for (std::int64_t from = 0; from < to; ++from) {
        pairs.emplace_back(from, to);
        if (rules.allows_both_ways()) pairs.emplace_back(to, from);
      }
    }
    if (random.chance(0.8)) random.shuffle(pairs);
    for (const Edge& edge : pairs) {
      if (edges.size() < count && is_new(edge)) edges.push_back(edge);
    }
  }
  // Short edges keep a graph long. When none are left, any edge is used.
  const bool prefer_short = random.chance(0.25);
  for (bool missed = false; edges.size() < count;) {
    const std::uint64_t second = random.below(vertices);  // compilers order arguments differently
    Edge edge(random.below(vertices), second);
    if (prefer_short && !missed) edge.second = (edge.first + random.between(1, 3)) % vertices;
    if (!rules.allows_both_ways() && edge.first > edge.second) std::swap(edge.first, edge.second);
    missed = (edge.first == edge.second && !rules.allows_loops()) || !is_new(edge);
    if (!missed) edges.push_back(edge);
  }
}

// Hides the order in which the graph was built, or keeps it: that is the worst case of many
// programs.
void disguise(Random& random, Random& shapes, const GraphRules& rules, std::int64_t vertices,
              std::vector<Edge>& edges) {
  std::vector<std::int64_t> names(vertices);
  std::iota(names.begin(), names.end(), 0);
  const bool orderly = shapes.chance(0.4);
  if (!orderly) random.shuffle(names);
  if (orderly && shapes.chance(0.3)) std::ranges::reverse(names);
  if (rules.rooted && rules.ascending) std::ranges::sort(names);
  const double flips = orderly || rules.directed ? static_cast<double>(shapes.below(2)) : 0.5;
  for (Edge& edge : edges) {
    edge = {names[edge.first], names[edge.second]};
    if (rules.ascending ? edge.first > edge.second : !rules.rooted && random.chance(flips)) {
      std::swap(edge.first, edge.second);
    }
  }
  if (!orderly) random.shuffle(edges);
  if (orderly && shapes.chance(0.3)) std::ranges::reverse(edges);
}

}  // namespace

std::optional<std::vector<Edge>> draw_graph(Random& random, Random& shapes, const GraphRules& rules,
                                            std::int64_t vertices, std::int64_t edges) {
  if (vertices < 1) return edges == 0 ? std::optional(std::vector<Edge>()) : std::nullopt;
  if (rules.connected && edges < vertices - 1) return std::nullopt;
  // Vertices that no edge could reach are left out, so that the work depends on the edges alone.
  vertices = std::min(vertices, 4 * edges + 1024);
  const std::int64_t pairs = vertices * (vertices - 1) / (rules.allows_both_ways() ? 1 : 2);
  if ((rules.is_forest() && edges >= vertices) || (rules.simple && edges > pairs) ||
      (edges > 0 && pairs == 0 && !rules.allows_loops())) {
    return std::nullopt;
  }
  std::vector<Edge> result;
  if (rules.connected || rules.is_forest() || shapes.chance(0.4))
    result = draw_tree(random, shapes, vertices);
  if (std::ssize(result) > edges) {
    if (random.chance(0.5)) random.shuffle(result);
    result.resize(edges);
  }
  add_edges(random, rules, vertices, edges, 3 * edges > pairs, result);
  disguise(random, shapes, rules, vertices, result);
  return result;
}

void make_root(std::int64_t vertex, std::span<Edge> edges) {
  std::unordered_map<std::int64_t, std::int64_t> parents;
  for (const auto& [parent, child] : edges) parents[child] = parent;
  std::int64_t root = vertex;
  while (parents.contains(root)) root = parents[root];
  const auto renamed = [&](std::int64_t end) {
    return end == root ? vertex : end == vertex ? root : end;
  };
  for (Edge& edge : edges) edge = {renamed(edge.first), renamed(edge.second)};
}

}  // namespace refute::format
