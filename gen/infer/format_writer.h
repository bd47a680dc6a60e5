// Writes the statistics of the examples as a format.
#pragma once

#include <string>

#include "gen/infer/example_stats.h"

namespace refute::inference {

enum class Fit {
  bare,       // the layout alone
  loose,      // and indexes and graphs, with any sizes and values
  plausible,  // and every rule that held, with sizes down to a few
  seen,       // the same with the sizes that were seen, for a person to read
};

// The text that follows `in`.
std::string write_domain(const Column& column, const ExampleStats& stats, Fit fit);
// The range of a count that the input does not state.
std::string write_counts(Range seen, Fit fit);

// This also gives the columns their names.
std::string write_format(ExampleStats& stats, Fit fit);

}  // namespace refute::inference
