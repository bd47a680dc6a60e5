// What a layout costs if it takes a list and its rearrangement for one list, such as n cars as they
// enter a tunnel, one on each line, and then as they leave it.
#pragma once

#include "gen/infer/layout/layout.h"

namespace refute::inference {

// For a section with two lines for each thing that it counts.
double cost_of_repeated_lists(std::span<const Test> tests, std::size_t index,
                              const Section& section);

// For counted tests of two lines each.
double cost_of_repeated_lists(const Layout& layout, const Match& match);

}  // namespace refute::inference
