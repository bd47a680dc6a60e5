// The rules that held for the cells of a grid in every example.
#pragma once

#include <optional>

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

struct GridRules {
  Clauses rules;  // such as `symmetric`, `diagonal 0`, `border "#"` and `0 at (1, 1)`
  std::optional<Range> off_diagonal;  // of numbers, if the diagonal is fixed
  bool is_matrix = false;             // It is symmetric, or has a fixed diagonal.
};

// Columns must have their names.
GridRules find_grid_rules(const ExampleStats& stats, const SectionStats& part);

}  // namespace refute::inference
