// Deleting slices, and mending what referred to them.
#pragma once

#include <array>

#include "gen/shrink/draft.h"

namespace refute::shrinking {

enum class Mending {
  drop,   // records that index a deleted slice go too
  merge,  // they name a neighbour instead: along an edge, to a parent, or the slice before
  refit,  // as `drop`, and values that the count bounds are brought within it again
};

inline constexpr std::array kMendings = {Mending::drop, Mending::merge, Mending::refit};

// Returns false if this mending adds nothing to `drop` here. The run is deleted all the same.
bool cut(Draft& draft, Run run, Mending mending);

}  // namespace refute::shrinking
