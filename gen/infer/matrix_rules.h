// The rules of a square matrix, whose rows are arrays or words.
#pragma once

#include <optional>

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

struct MatrixRules {
  Clauses rules;                      // `symmetric` and `diagonal 0`
  std::optional<Range> off_diagonal;  // of numbers, if the diagonal is fixed
};

// None if the section is no square matrix.
MatrixRules find_matrix_rules(const SectionStats& part);

}  // namespace refute::inference
