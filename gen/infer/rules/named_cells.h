// Rules on the cells of a grid that later lines name. Columns must have their names.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Such as `s[r][c] != "#"`, for a table that comes after the section `grid`.
Clauses named_cells(const ExampleStats& stats, const SectionStats& grid, const Table& table);

}  // namespace refute::inference
