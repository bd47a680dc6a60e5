// The rule for the length of a month, if many rows hold a month and one of its days.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// For two parts of a word such as `12/31`. `names` are those of all its parts.
Clauses days_in_month(const Column& column, const Clauses& names);

// For two numbers next to each other on a line. Columns must have their names.
Clauses days_in_month(const Table& line);

}  // namespace refute::inference
