#pragma once

#include "gen/infer/columns/example_stats.h"

namespace refute::inference {

// Lists that no number counts, such as lines up to the end of the file.
std::size_t count_open_ends(const ExampleStats& stats);

// How much a layout leaves unexplained: its open ends, and less so its words of any length.
std::size_t vagueness(const ExampleStats& stats);

}  // namespace refute::inference
