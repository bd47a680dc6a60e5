// Makes a connected graph keep rules on the ends of its edges: first a tree, and then more edges.
#include <algorithm>

#include "gen/format/edge_set.h"
#include "gen/format/graph.h"
#include "gen/union_find.h"

namespace refute::format {
namespace {

constexpr int kPassesOverVertices = 24;
constexpr std::int64_t kMissesPerEdge = 8;
constexpr std::int64_t kSpareMisses = 100;

class Repair {
 public:
  Repair(Random& random, const GraphRules& rules, GraphSize size,
         const std::function<bool(Edge)>& is_allowed)
      : random_(random),
        size_(size),
        is_allowed_(is_allowed),
        components_(size.vertices),
        taken_(rules) {}

  std::optional<std::vector<Edge>> run(std::span<const Edge> planned) {
    for (const Edge& edge : planned) add_to_tree(edge);
    for (int pass = 0; missing_from_tree() > 0; ++pass) {
      const std::int64_t missing = missing_from_tree();
      for (std::int64_t i = 0; i < size_.vertices; ++i)
        add_to_tree(draw_edge_of(size_.first_vertex + i));
      const bool is_slow = missing - missing_from_tree() < missing / kPassesOverVertices;
      if (is_slow || (pass == kPassesOverVertices && missing_from_tree() > 0)) return std::nullopt;
    }
    for (std::int64_t misses = 0; std::ssize(edges_) < size_.edges;) {
      misses += add(draw_edge_of(any_vertex())) ? 0 : 1;
      if (misses > kSpareMisses + kMissesPerEdge * size_.edges) return std::nullopt;
    }
    random_.shuffle(edges_);
    return std::move(edges_);
  }

 private:
  std::int64_t missing_from_tree() const { return size_.vertices - 1 - std::ssize(edges_); }

  std::int64_t any_vertex() {
    return size_.first_vertex + random_.between<std::int64_t>(0, size_.vertices - 1);
  }

  // A rule may allow only near vertices, or only a few that have edges already.
  Edge draw_edge_of(std::int64_t vertex) {
    const std::uint64_t way = random_.below(3);
    if (way == 0 && !edges_.empty()) {
      const Edge known = random_.pick(edges_);
      return {vertex, random_.chance(0.5) ? known.first : known.second};
    }
    if (way == 1) {
      const std::int64_t reach = std::int64_t{1} << random_.below(4);
      return {vertex, std::clamp(vertex + random_.between(-reach, reach), size_.first_vertex,
                                 size_.first_vertex + size_.vertices - 1)};
    }
    return {vertex, any_vertex()};
  }

  // This may turn the edge around.
  bool add(Edge edge) {
    if (!is_allowed_(edge)) {
      std::swap(edge.first, edge.second);
      if (!is_allowed_(edge)) return false;
    }
    if (!taken_.insert(edge)) return false;
    edges_.push_back(edge);
    return true;
  }

  void add_to_tree(Edge edge) {
    const std::int64_t a = edge.first - size_.first_vertex;
    const std::int64_t b = edge.second - size_.first_vertex;
    if (components_.leader_of(a) != components_.leader_of(b) && add(edge)) components_.merge(a, b);
  }

  Random& random_;
  GraphSize size_;
  const std::function<bool(Edge)>& is_allowed_;
  UnionFind components_;
  EdgeSet taken_;
  std::vector<Edge> edges_;
};

}  // namespace

std::optional<std::vector<Edge>> repair_connected_graph(Random& random, const GraphRules& rules,
                                                        GraphSize size,
                                                        const std::function<bool(Edge)>& is_allowed,
                                                        std::span<const Edge> planned) {
  return Repair(random, rules, size, is_allowed).run(planned);
}

}  // namespace refute::format
