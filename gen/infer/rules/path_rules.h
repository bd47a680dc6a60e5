#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// The strongest rule such as `path from 1 to n` that held in a graph with these properties.
Clauses path_rule(const ExampleStats& stats, const Table& edges, const Clauses& properties,
                  bool is_first_guess);

}  // namespace refute::inference
