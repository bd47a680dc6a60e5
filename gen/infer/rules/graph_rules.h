// The graph that the rows of a table formed in every example.
#pragma once

#include <optional>

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// The properties of the graph whose edges start the rows, if that is what they are. A first guess
// also gets rules that a few edges keep by chance, and that later guesses drop.
std::optional<Clauses> graph_properties(const SectionStats& part, bool is_first_guess = false);

// In a few small examples, a graph's weights are often at most its number of vertices by chance.
void untie_weights(ExampleStats& stats);

}  // namespace refute::inference
