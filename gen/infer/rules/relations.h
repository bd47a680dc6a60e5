// The relations between numbers that held in every example. Columns must have their names.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// With `keeps_any`, these also give the relations that had little chance to fail.

// The relations between the columns of one row, and between those and the earlier scalars.
// `is_sequence` says that the rows of a run are the rounds of one loop.
Clauses row_relations(const ExampleStats& stats, const Table& table, bool is_sequence,
                      bool keeps_any);
// The relations between a scalar and the numbers before it.
Clauses scalar_relations(const ExampleStats& stats, const Column& scalar, const Table& line,
                         bool keeps_any);
// Such as `l <= r`. Formats have no other rule on such numbers.
Clauses order_of_big_integers(const Column& left, const Column& right, bool keeps_any);
// That no line of an adjacency list names its own vertex. The line must have an array.
Clauses no_own_number(const LineStats& line);
// Whether it never exceeded a scalar that counts something.
bool is_under_a_count(const ExampleStats& stats, const Column& scalar);

}  // namespace refute::inference
