#include "driver/report/shapes.h"

#include <algorithm>
#include <map>
#include <optional>

#include "gen/text.h"

namespace refute {
namespace {

void add_word(std::string& text, const std::string& word) {
  text += (text.empty() ? "" : " ") + word;
}

// A cell is what a row and a column share: two values, where two grids have one size.
std::optional<Grid> grid_of(const Outline& outline, const Axis& rows, const Axis& columns) {
  if (rows.slices.size() * columns.slices.size() > kMostGridCells) return std::nullopt;
  std::map<TokenId, std::size_t> column_of;
  for (std::size_t column = 0; column < columns.slices.size(); ++column) {
    for (const TokenId token : columns.slices[column]) column_of[token] = column;
  }
  Grid grid;
  for (const std::vector<TokenId>& row : rows.slices) {
    std::vector<std::string>& cells = grid.emplace_back(columns.slices.size());
    for (const TokenId token : row) {
      const auto column = column_of.find(token);
      if (column != column_of.end() && outline.tokens[token].kind != TokenKind::line_end) {
        add_word(cells[column->second], outline.tokens[token].text);
      }
    }
  }
  return grid;
}

// Slice k is row k and column k; the row is the part that fills a line.
std::optional<Grid> square_of(const Outline& outline, const Axis& axis) {
  const std::size_t size = axis.slices.size();
  if (size * size > kMostGridCells) return std::nullopt;
  Grid grid;
  for (const std::vector<TokenId>& slice : axis.slices) {
    std::vector<std::string> run;
    for (std::size_t at = 0; at < slice.size() && run.size() < size; ++at) {
      const Token& token = outline.tokens[slice[at]];
      if (at > 0 && slice[at] != slice[at - 1] + 1) run.clear();
      if (token.kind == TokenKind::line_end) {
        run.clear();
      } else {
        run.push_back(token.text);
      }
    }
    if (run.size() < size) return std::nullopt;
    grid.push_back(run);
  }
  return grid;
}

std::optional<Graph> graph_of(const Outline& outline, const Axis& vertices, const Axis& edges) {
  if (vertices.slices.size() > kMostVertices || edges.slices.size() > kMostEdges)
    return std::nullopt;
  Graph graph;
  std::map<TokenId, std::size_t> vertex_named_by;
  for (const Index& index : vertices.indexes) {
    const std::int64_t value =
        parse_number<std::int64_t>(outline.tokens[index.token].text).value_or(index.base - 1);
    const auto vertex = static_cast<std::size_t>(value) - static_cast<std::size_t>(index.base);
    if (vertex < vertices.slices.size()) vertex_named_by[index.token] = vertex;
    graph.base = index.base;
  }
  const auto is_value = [&](TokenId token) {
    return outline.tokens[token].kind != TokenKind::line_end && !vertex_named_by.contains(token);
  };
  const auto values_of = [&](const std::vector<TokenId>& slice) {
    std::string text;
    for (const TokenId token : slice) {
      if (is_value(token)) add_word(text, outline.tokens[token].text);
    }
    return text;
  };
  for (const std::vector<TokenId>& slice : vertices.slices)
    graph.labels.push_back(values_of(slice));

  for (std::size_t at = 0; at < edges.slices.size(); ++at) {
    std::vector<std::size_t> ends;
    for (const TokenId token : edges.slices[at]) {
      if (vertex_named_by.contains(token)) ends.push_back(vertex_named_by.at(token));
    }
    // A list of parents gives one end of each edge. The position in the list gives the other.
    if (ends.size() == 1 && edges.slices.size() <= vertices.slices.size()) {
      ends.push_back(at + vertices.slices.size() - edges.slices.size());
    }
    if (ends.size() >= 2) graph.edges.push_back({ends[0], ends[1], values_of(edges.slices[at])});
  }
  return graph;
}

}  // namespace

Shapes shapes_of(const Outline& outline) {
  Shapes shapes;
  const auto add = [&](auto& list, const auto& make) {
    const bool has_room = shapes.grids.size() + shapes.graphs.size() < kMostShapes;
    if (auto shape = has_room ? make() : std::nullopt) {
      list.push_back(std::move(*shape));
    } else {
      ++shapes.left_out;
    }
  };
  for (const Axis& axis : outline.axes) {
    if (axis.kind == AxisKind::square && !axis.slices.empty()) {
      add(shapes.grids, [&] { return square_of(outline, axis); });
    }
    if (!axis.partner) continue;
    const Axis& partner = outline.axes.at(*axis.partner);
    if (partner.slices.empty()) continue;
    if (axis.kind == AxisKind::rows && !axis.slices.empty()) {
      add(shapes.grids, [&] { return grid_of(outline, axis, partner); });
    } else if (axis.kind == AxisKind::edges || axis.kind == AxisKind::tree_edges) {
      add(shapes.graphs, [&] { return graph_of(outline, partner, axis); });
    }
  }
  return shapes;
}

}  // namespace refute
