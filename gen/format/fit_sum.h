// Changes a list of values so that they add up to a given sum. O(n log n).
#pragma once

#include "gen/format/expression.h"
#include "gen/patterns.h"

namespace refute::format {

// The sums that `count` values from `range` can have.
Interval possible_sums(Interval range, Wide count, bool distinct);

// The values must be in `range`, and stay there. A smaller value never becomes larger than a larger
// one, and `distinct` values stay so. If no such list has that sum, it comes as near as it can.
void fit_sum(ValueList& values, Interval range, bool distinct, Wide sum);

}  // namespace refute::format
