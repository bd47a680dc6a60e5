// Analyses of a whole format. Each of them may throw FormatError.
#pragma once

#include "gen/format/model.h"

namespace refute::format {

// Refuses what could be read in two ways, such as two arrays without counts on one line.
void resolve_line_ends(Model& model);

// Refuses a bound that cannot be met, and tells each variable what later rules will ask of it.
void derive_hints(Model& model);

// Recognises chains of bounds, divisors and lookups among those hints.
void recognise_hint_patterns(Model& model);

// Marks the variables that decide an input's size, and refuses a format whose inputs are all huge.
void find_sizes(Model& model);

// Recognises tests, grids and indexes.
void classify_axes(Model& model);

}  // namespace refute::format
