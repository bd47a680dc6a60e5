// Finds the formulas of earlier numbers that limit a number, such as `k <= r-l+1`, and those that
// it never equals. Columns must have their names.
#pragma once

#include <functional>
#include <span>

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

// A number in each row, and how a rule spells it.
struct Term {
  std::string text;
  std::function<format::Wide(std::size_t row)> in_row;
  bool is_in_same_row = true;
};

Term term_of(const Column& column);

// The bounds that always held, that were often met exactly, and that say more than the column's
// range, its `limit` and the plain orders between it and the `earlier` terms.
Clauses tight_bounds(const Column& column, const Term* limit, std::span<const Term> earlier);

// Whether the two were never equal, although they were often next to each other.
bool avoid_each_other(const Column& column, const Term& other);

// `|a-c|+|b-d| > 0`, if the column is d, and the terms end with a, b and c.
Clauses different_points(const Column& column, std::span<const Term> earlier);

}  // namespace refute::inference
