#pragma once

#include <string>

#include "gen/outline.h"
#include "gen/random.h"

namespace refute {

// Returns the input with one or two fields in a shape that slows programs down: sorted, all equal,
// an organ pipe or a staircase. The counts stay the same, but other rules may break, so the result
// must be validated. The outline does not change.
std::string reshape(const Outline& outline, Random& random);

}  // namespace refute
