// Tells apart layouts that explain the lines equally well, such as n lines and then m, or m and
// then n. The right one puts values of one kind together, and so describes them more narrowly.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/draft/draft.h"

namespace refute::inference {

// About how many bits the examples' values take, for one who knows the format.
double cost_of_values(const ExampleStats& stats, const Draft& draft);

}  // namespace refute::inference
