// Rules about a whole test. Most need many examples. Columns must have their names.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Such as `sum a = k`, for a column with several values in each test. A few examples can show it.
Clauses sum_rules(const ExampleStats& stats, const Column& column, const Table& table);

// Such as `(sum a) % 2 = 0`, and `distinct (a)` for all rows of a grid together.
Clauses rules_on_all_values(const ExampleStats& stats, const Column& column, const Table& table);

// `sum a <= 30`, for the sum of each run of the table.
Clauses sum_limit(const ExampleStats& stats, const Column& column, const Table& table);

// `sum |s|+1 <= 81`, for lines of text: they may have many words or long ones, but not both.
Clauses line_length_limit(const ExampleStats& stats, const Column& words, const Table& table);

// Such as `n % k = 0` and `(a+b) % 3 = 0`, between this scalar and the earlier ones.
Clauses divisibility_rules(const ExampleStats& stats, const Column& scalar);

// `a % b = 0`, between neighbours on a line that repeats.
Clauses divisible_pairs(const Table& table);

}  // namespace refute::inference
