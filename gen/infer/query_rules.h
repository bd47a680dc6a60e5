// Rules on the kinds of lines in a `one of`. Only many examples can show them.
#pragma once

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

// Such as `(count 2) >= 1`, for each kind that every test has.
Clauses kinds_in_every_test(const ExampleStats& stats, const LineStats& choice);

// What must have come before a line of this kind, such as `(count "pop") < (count "push")`.
Clauses preconditions(const ExampleStats& stats, const LineStats& choice, std::size_t kind);

// `k <= (count 1)`, for a number that names one of the earlier queries of some kind.
Clauses numbers_of_earlier_queries(const LineStats& choice, std::size_t kind);

}  // namespace refute::inference
