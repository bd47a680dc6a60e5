// Rules on the kinds of lines in a `one of`. Only many examples can show them.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// Such as `(count 2) >= 1` for a kind that every test has, and `(count 2) = k`.
Clauses counts_of_kinds(const ExampleStats& stats, const LineStats& choice);

// What must have come before a line of this kind, such as `(count "pop") < (count "push")`.
Clauses preconditions(const ExampleStats& stats, const LineStats& choice, std::size_t kind);

// `k <= (count 1)`, for a number that names one of the earlier queries of some kind, and
// `(count y in x) >= 1`, for a value that one of them gave.
Clauses references_to_earlier_queries(const LineStats& choice, std::size_t kind);

}  // namespace refute::inference
