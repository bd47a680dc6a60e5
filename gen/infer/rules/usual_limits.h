// The numbers that statements often use as a limit, although random inputs seldom reach them.
#pragma once

#include <vector>

#include "gen/infer/columns/term.h"

namespace refute::inference {

// For each row of `table`: `n*m` and `max(n, m)` of two earlier counts, and an earlier array's
// least value, largest value, sum and element at the same position. None for a few examples.
std::vector<Term> usual_limits(const ExampleStats& stats, const Column& column, const Table& table);

}  // namespace refute::inference
