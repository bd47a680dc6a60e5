#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// `convex`, if the rows were the corners of such a polygon in every example.
Clauses polygon_properties(const Table& table);

}  // namespace refute::inference
