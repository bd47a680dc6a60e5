// The parts that graphs are drawn from. Vertices count from 0, and each edge has its lower end
// first, unless edges may point both ways.
#pragma once

#include <vector>

#include "gen/format/graph.h"

namespace refute::format {

// Each vertex in turn gets an earlier parent. With a `max_degree` below 2, some get none.
std::vector<Edge> draw_tree(Random& random, Random& shapes, std::int64_t vertices,
                            std::int64_t max_degree);

// Adds edges up to `count`, for which the graph must have room.
void add_edges(Random& random, const GraphRules& rules, std::int64_t vertices, std::size_t count,
               bool dense, std::vector<Edge>& edges);

// The same for rules with a `max_degree`. It stops early if it finds no more edges.
void add_edges_within_degree(Random& random, const GraphRules& rules, std::int64_t vertices,
                             std::size_t count, std::vector<Edge>& edges);

}  // namespace refute::format
