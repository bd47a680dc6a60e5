// Orders, repeats and divisors in one or two columns. Columns must have their names.
#pragma once

#include <string>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Whether there was a fair chance for a rule to fail.
enum class Evidence { none, by_chance, firm };

// About how many different values the column could hold.
double count_choices(const Column& column);

// `sorted` and the like, or `permutation`; empty if none held. An order needs so many steps up or
// down.
std::string order_of(const Column& column, const Table& table,
                     std::size_t least_steps = kFewComparisons);
// Whether each value is one more than the one before it.
bool counts_up(const Column& column, const Table& table);
// The evidence that no run has the same values twice in these columns.
Evidence distinctness(const Table& table, std::size_t first_column, std::size_t columns);
// The same for `distinct except 0`, in a list where 0 marks a missing value.
Evidence distinctness_except_zero(const Column& column, const Table& table);

// Such as `distinct (a, b)`. For rows with fewer than `least_columns` values, the caller has a
// shorter way to say that.
Clauses distinct_pairs(const Table& table, std::size_t least_columns);
bool holds_balanced_brackets(const Column& column);
// Such as `n % 2 = 0`, `prime`, `a != 0` and `balanced`.
Clauses value_rules(const Column& column);

}  // namespace refute::inference
