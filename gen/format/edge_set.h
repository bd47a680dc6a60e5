// The edges that a graph has so far, to tell whether it may get one more.
#pragma once

#include <unordered_set>

#include "gen/format/graph.h"

namespace refute::format {

class EdgeSet {
 public:
  explicit EdgeSet(const GraphRules& rules, std::span<const Edge> edges = {}) : rules_(rules) {
    for (const Edge& edge : edges) insert(edge);
  }

  // False for a loop or a repeated edge that the rules do not allow.
  bool insert(Edge edge) {
    if (edge.first == edge.second && !rules_.allows_loops()) return false;
    if (!rules_.directed && edge.first > edge.second) std::swap(edge.first, edge.second);
    return !rules_.simple || edges_.insert(edge).second;
  }

 private:
  struct Hash {
    std::size_t operator()(const Edge& edge) const noexcept {
      return (static_cast<std::size_t>(edge.first) << 32) + static_cast<std::size_t>(edge.second);
    }
  };

  GraphRules rules_;
  std::unordered_set<Edge, Hash> edges_;
};

}  // namespace refute::format
