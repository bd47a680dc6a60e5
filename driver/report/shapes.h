// The grids and graphs that an Outline shows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gen/outline.h"

namespace refute {

using Grid = std::vector<std::vector<std::string>>;

struct Edge {
  std::size_t from = 0;
  std::size_t to = 0;
  std::string label;  // the rest of its record, such as a weight
};

struct Graph {
  std::int64_t base = 1;            // the number of the first vertex
  std::vector<std::string> labels;  // for each vertex, its own values
  std::vector<Edge> edges;
};

// A larger drawing would be too hard to read.
constexpr std::size_t kMostShapes = 8;
constexpr std::size_t kMostGridCells = 10000;
constexpr std::size_t kMostVertices = 100;
constexpr std::size_t kMostEdges = 400;

struct Shapes {
  std::vector<Grid> grids;
  std::vector<Graph> graphs;
  std::size_t left_out = 0;  // too large, or too many
};

Shapes shapes_of(const Outline& outline);

}  // namespace refute
