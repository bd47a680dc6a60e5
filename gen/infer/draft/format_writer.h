// Writes the statistics of the examples as a format.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/draft/draft.h"

namespace refute::inference {

enum class Fit {
  bare,       // the layout alone
  loose,      // and indexes and graphs, with any sizes and values
  plausible,  // and every rule that held, with sizes down to a few
  seen,       // the same with the sizes that were seen, for a person to read
  narrowest,  // only the values that were seen, and even the rules that may have held by chance
};

Domain domain_of(const Column& column, const ExampleStats& stats, Fit fit);
// The range of a count that the input does not state.
Range fit_counts(Range seen, Fit fit);
// The layout alone, with any sizes, and any values of the same kinds.
Draft layout_of(Draft draft);

// Gives each column the name that a statement would be likely to use.
void name_columns(ExampleStats& stats);

// This also gives the columns their names.
Draft write_format(ExampleStats& stats, Fit fit);

}  // namespace refute::inference
