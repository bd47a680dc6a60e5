// How often a letter or a small number comes in a test. Columns must have their names.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Such as `count "S" in row = 1`.
Clauses letter_counts(const ExampleStats& stats, const Column& column, const Table& table);

}  // namespace refute::inference
