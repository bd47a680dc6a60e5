#include "gen/format/graph_shapes.h"

#include <algorithm>

#include "gen/format/edge_set.h"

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

Edge oriented(const GraphRules& rules, Edge edge) {
  return rules.allows_both_ways() ? edge : Edge(std::minmax(edge.first, edge.second));
}

}  // namespace

std::vector<Edge> draw_tree(Random& random, Random& shapes, std::int64_t vertices,
                            std::int64_t max_degree) {
  const Shape shape = shapes.chance(0.3) ? Shape::random : static_cast<Shape>(shapes.below(6));
  std::vector<Edge> edges;
  std::vector<std::int64_t> degrees(vertices);
  for (std::int64_t vertex = 1, first_free = 0; vertex < vertices; ++vertex) {
    while (first_free < vertex && degrees[first_free] >= max_degree) ++first_free;
    if (first_free == vertex) continue;
    std::int64_t parent = parent_of(vertex, vertices, shape, random);
    if (degrees[parent] >= max_degree) parent = first_free;
    edges.emplace_back(parent, vertex);
    ++degrees[parent];
    ++degrees[vertex];
  }
  return edges;
}

void add_edges(Random& random, const GraphRules& rules, std::int64_t vertices, std::size_t count,
               bool dense, std::vector<Edge>& edges) {
  if (edges.size() == count) return;
  EdgeSet taken(rules, edges);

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
      if (edges.size() < count && taken.insert(edge)) edges.push_back(edge);
    }
  }
  // Short edges keep a graph long. When none are left, any edge is used.
  const bool prefer_short = random.chance(0.25);
  for (bool missed = false; edges.size() < count;) {
    const std::uint64_t second = random.below(vertices);  // compilers order arguments differently
    Edge edge(random.below(vertices), second);
    if (prefer_short && !missed) edge.second = (edge.first + random.between(1, 3)) % vertices;
    edge = oriented(rules, edge);
    missed = !taken.insert(edge);
    if (!missed) edges.push_back(edge);
  }
}

void add_edges_within_degree(Random& random, const GraphRules& rules, std::int64_t vertices,
                             std::size_t count, std::vector<Edge>& edges) {
  constexpr std::size_t kSpareMisses = 100;
  // No vertex needs more room than twice its fair share, and this keeps the list of ends short.
  const std::int64_t share = 4 * static_cast<std::int64_t>(count) / vertices + 2;
  std::vector<std::int64_t> room(vertices, std::min(*rules.max_degree, share));
  for (const auto& [from, to] : edges) {
    --room[from];
    --room[to];
  }
  std::vector<std::int64_t> free_ends;
  for (std::int64_t vertex = 0; vertex < vertices; ++vertex)
    free_ends.insert(free_ends.end(), std::max<std::int64_t>(room[vertex], 0), vertex);
  EdgeSet taken(rules, edges);
  const auto move_any_to = [&](std::size_t place) {
    std::swap(free_ends[place], free_ends[random.below(place + 1)]);
    return free_ends[place];
  };
  for (std::size_t misses = 0; edges.size() < count && free_ends.size() >= 2;) {
    const std::int64_t from = move_any_to(free_ends.size() - 1);
    const Edge edge = oriented(rules, {from, move_any_to(free_ends.size() - 2)});
    if (taken.insert(edge)) {
      edges.push_back(edge);
      free_ends.resize(free_ends.size() - 2);
    } else if (++misses > kSpareMisses + 8 * count) {
      return;
    }
  }
}

}  // namespace refute::format
