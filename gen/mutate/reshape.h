#pragma once

#include <string>

#include "gen/outline.h"
#include "gen/random.h"

namespace refute {

// The input with one or two of its fields put into a shape that slows programs down: sorted, all
// equal, an organ pipe, a staircase. Its counts stay; its rules may not, so it needs checking.
// The outline is left as it was.
std::string reshape(Outline& outline, Random& random);

}  // namespace refute
