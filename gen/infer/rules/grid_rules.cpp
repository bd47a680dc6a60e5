#include "gen/infer/rules/grid_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/grids.h"

namespace refute::inference {
namespace {

using format::Type;

// With fewer pairs of cells than this, a matrix may be symmetric by chance.
constexpr std::size_t kFewPairs = 3;
// Cells count as fixed if other cells would be so much alike less often than this.
constexpr double kChanceOfFixedCells = 1e-4;

GridRules matrix_rules(const Grids& grids) {
  std::set<std::int64_t> diagonal;
  Range others{INT64_MAX, INT64_MIN};
  std::size_t pairs = 0;
  bool is_symmetric = true;
  grids.for_each_cell([&](const Cell& cell) {
    if (cell.row == cell.column) {
      diagonal.insert(cell.content);
      return;
    }
    pairs += cell.column < cell.row;
    is_symmetric &= cell.content == grids.at(cell.test, cell.column, cell.row);
    others = {std::min(others.low, cell.content), std::max(others.high, cell.content)};
  });
  if (pairs < kFewPairs) return {};
  GridRules found;
  if (is_symmetric && others.low < others.high) found.rules.emplace_back("symmetric");
  const std::int64_t fixed = *diagonal.begin();
  if (diagonal.size() == 1 && (others.low != fixed || others.high != fixed)) {
    found.rules.push_back("diagonal " + grids.spell(fixed));
    if (!grids.is_word()) found.off_diagonal = others;
  }
  found.is_matrix = !found.rules.empty();
  return found;
}

// What all the chosen cells hold, if the other cells make it unlikely that this is by chance.
std::optional<std::int64_t> fixed_content(const Grids& grids, auto is_chosen) {
  std::set<std::int64_t> contents;
  double chosen = 0;
  grids.for_each_cell([&](const Cell& cell) {
    if (!is_chosen(cell) || contents.size() > 1) return;
    contents.insert(cell.content);
    ++chosen;
  });
  if (contents.size() != 1) return std::nullopt;
  double others = 2;
  double alike = 1;
  grids.for_each_cell([&](const Cell& cell) {
    if (is_chosen(cell)) return;
    ++others;
    alike += contents.contains(cell.content) ? 1 : 0;
  });
  if (others == alike + 1 || std::pow(alike / others, chosen) > kChanceOfFixedCells)
    return std::nullopt;
  return *contents.begin();
}

// A row or a column: a scalar, or 1 if that is null.
using Coordinate = const Column*;

// The corners, and the cells that two scalars in front of the grid may name.
std::vector<std::pair<Coordinate, Coordinate>> notable_cells(const ExampleStats& stats,
                                                             const SectionStats& part,
                                                             const Grids& grids) {
  std::vector<std::pair<Coordinate, Coordinate>> places = {{nullptr, nullptr},
                                                           {&grids.height, &grids.width},
                                                           {nullptr, &grids.width},
                                                           {&grids.height, nullptr}};
  const auto is_within = [&](const Column& scalar, const Column& size) {
    return !scalar.is_count && scalar.type == Type::integer && scalar.range.low == 1 &&
           compare(scalar, size).above == 0;
  };
  const LineStats& line = part.lines[0];
  const Table& table = line.head.columns.empty() ? line.array : line.head;
  const std::span<Column* const> scalars = stats.scalars_before(table.columns[0], table);
  for (std::size_t i = 1; i < scalars.size(); ++i) {
    if (is_within(*scalars[i - 1], grids.height) && is_within(*scalars[i], grids.width))
      places.emplace_back(scalars[i - 1], scalars[i]);
  }
  return places;
}

}  // namespace

GridRules find_grid_rules(const ExampleStats& stats, const SectionStats& part) {
  const std::optional<Grids> grids = Grids::of(part);
  if (!grids) return {};
  // A map is mostly empty, so a few small ones are symmetric by chance.
  const bool is_small_map = !stats.is_large_sample && grids->cells.letters.contains('.');
  const bool may_be_matrix = &grids->height == &grids->width && !is_small_map;
  GridRules found = may_be_matrix ? matrix_rules(*grids) : GridRules();
  if (found.is_matrix) return found;
  const auto is_on_border = [&](const Cell& cell) {
    return cell.row == 1 || cell.column == 1 || cell.row == grids->height[cell.test] ||
           cell.column == grids->width[cell.test];
  };
  if (const std::optional<std::int64_t> content = fixed_content(*grids, is_on_border))
    found.rules.push_back("border " + grids->spell(*content));
  const bool has_border = !found.rules.empty();
  for (const auto& place : notable_cells(stats, part, *grids)) {
    const auto is_there = [&](const Cell& cell) {
      const auto value = [&](Coordinate scalar) {
        return scalar == nullptr ? 1 : (*scalar)[cell.test];
      };
      return cell.row == value(place.first) && cell.column == value(place.second) &&
             !(has_border && is_on_border(cell));
    };
    const auto name = [](Coordinate scalar) { return scalar == nullptr ? "1" : scalar->operand(); };
    if (const std::optional<std::int64_t> content = fixed_content(*grids, is_there))
      found.rules.push_back(fmt::format("{} at ({}, {})", grids->spell(*content), name(place.first),
                                        name(place.second)));
  }
  return found;
}

}  // namespace refute::inference
