// Numbers, points and words that never met, although chance would have made them meet. Columns must
// have their names.
#pragma once

#include <span>

#include "gen/infer/columns/term.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Whether the two were never equal, although they were often next to each other, or equal across
// two rows.
bool avoid_each_other(const Column& column, const Term& other);

// `|a - c| + |b - d| > 0`, if the column is d, the last term is c, and a and b are earlier ones.
Clauses different_points(const Column& column, std::span<const Term> earlier);

// Such as the two ends of an edge, whose vertices have names.
Clauses different_words(const Column& left, const Column& right);

// `a+b > 0` for numbers of a row that are never all 0.
// `a+b > 2` for a cell that is never (1, 1).
Clauses never_all_least(const Table& table);

// `gcd(a, b) = 1`
Clauses coprime_pairs(const Table& table);

}  // namespace refute::inference
