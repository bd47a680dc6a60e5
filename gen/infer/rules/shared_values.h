// Whether the values of one role come again in another. Columns must have their names.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Such as `(count s in name) >= 1`, `(count b in a) = 0` and `(count a in a) <= 2`.
Clauses shared_values(const ExampleStats& stats, const Column& column, const Table& table);

}  // namespace refute::inference
