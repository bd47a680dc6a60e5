#include "gen/infer/rules/named_cells.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/grids.h"

namespace refute::inference {
namespace {

// A content is forbidden if cells that are drawn at random would miss it less often than this.
// A few examples cannot give more evidence, so the boldest guess drops the rule again.
constexpr double kChanceInMany = 1e-4;
constexpr double kChanceInFew = 0.05;
constexpr std::size_t kMostContents = 6;

bool stays_within(const Column& column, const Table& table, const Column& size, std::int64_t base) {
  if (column.type != format::Type::integer || column.is_count || column.range.low < base)
    return false;
  const Comparisons compared =
      compare(term_of(column), in_rows_of(table, size), column.cells.size());
  return compared.above == 0 && (base == 1 || compared.equal == 0);
}

// How often each content comes in each test. Empty if the grids hold values rather than marks.
std::map<std::int64_t, std::vector<double>> count_contents(const Grids& grids) {
  std::map<std::int64_t, std::vector<double>> counts;
  grids.for_each_cell([&](const Cell& cell) {
    if (counts.size() <= kMostContents)
      ++counts.try_emplace(cell.content, grids.height.cells.size()).first->second[cell.test];
  });
  if (counts.size() > kMostContents) counts.clear();
  return counts;
}

}  // namespace

Clauses named_cells(const ExampleStats& stats, const SectionStats& grid, const Table& table) {
  const std::optional<Grids> grids = Grids::of(grid);
  Clauses clauses;
  for (std::size_t i = 1; grids && i < table.columns.size(); ++i) {
    const Column& row = table.columns[i - 1];
    const Column& column = table.columns[i];
    const std::int64_t base = row.range.low == 0 || column.range.low == 0 ? 0 : 1;
    if (!stays_within(row, table, grids->height, base) ||
        !stays_within(column, table, grids->width, base))
      continue;
    for (const auto& [content, in_test] : count_contents(*grids)) {
      double chance = 1;
      for (std::size_t line = 0; line < table.tests.size() && !std::isinf(chance); ++line) {
        const std::size_t test = table.tests[line];
        const auto size = static_cast<double>(grids->height[test] * grids->width[test]);
        const bool is_hit =
            grids->at(test, row[line] + 1 - base, column[line] + 1 - base) == content;
        chance = is_hit ? HUGE_VAL : chance * (1 - in_test[test] / size);
      }
      if (chance > (stats.is_large_sample ? kChanceInMany : kChanceInFew)) continue;
      clauses.push_back(fmt::format("{}[{}][{}] != {}", grids->cells.name,
                                    with_offset(row.name, 1 - base),
                                    with_offset(column.name, 1 - base), grids->spell(content)));
    }
  }
  return clauses;
}

}  // namespace refute::inference
