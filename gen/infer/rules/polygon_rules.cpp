#include "gen/infer/rules/polygon_rules.h"

#include <algorithm>

#include "gen/format/polygon.h"
#include "gen/infer/columns/comparisons.h"

namespace refute::inference {

Clauses polygon_properties(const Table& table) {
  // Each corner after the second could have turned the other way.
  constexpr std::size_t kFewTurns = 3;
  const auto is_coordinate = [](const Column& column) {
    return column.type == format::Type::integer && column.range.low >= -format::kMaxCoordinate &&
           column.range.high <= format::kMaxCoordinate;
  };
  if (table.columns.size() != 2 || !std::ranges::all_of(table.columns, is_coordinate)) return {};
  for (const bool is_clockwise : {false, true}) {
    std::size_t turns = 0;
    const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
      std::vector<format::Edge> corners;
      for (std::size_t row = begin; row < end; ++row)
        corners.emplace_back(table.columns[is_clockwise][row], table.columns[!is_clockwise][row]);
      turns += corners.size() > 3 ? corners.size() - 2 : 0;
      return corners.size() >= 3 && !format::find_bad_corner(corners);
    });
    if (held && turns >= kFewTurns) return {is_clockwise ? "convex, clockwise" : "convex"};
  }
  return {};
}

}  // namespace refute::inference
