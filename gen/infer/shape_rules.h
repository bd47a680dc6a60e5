// The shapes that the rows of a table formed in every example.
#pragma once

#include <optional>

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

// `convex`, if the rows are the corners of such polygons.
Clauses polygon_properties(const Table& table);

// The properties of the graph whose edges start the rows, if that is what they are.
std::optional<Clauses> graph_properties(const SectionStats& part);

}  // namespace refute::inference
