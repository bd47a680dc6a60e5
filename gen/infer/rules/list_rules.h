// Rules on the first and the last value of a list, and on its neighbours.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Such as `a[1] = 0`, `(last a) = k` and `(last a) != 0`, for a list that each test has once.
Clauses rules_on_ends(const ExampleStats& stats, const Column& column, const Table& table);

// `a != (last a)`, if no two neighbours were equal, but often two values with one between them.
Clauses different_neighbours(const Column& column, const Table& table);

}  // namespace refute::inference
