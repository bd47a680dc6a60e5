// Random choices that the built-in generators share.
#pragma once

#include "gen/random.h"
#include "gen/size.h"

namespace refute {

// In [low, high], with each order of magnitude above `low` about as likely as any other.
int favouring_small(Random& random, int low, int high);

// In [low, high], and often at or next to an end.
int favouring_ends(Random& random, int low, int high);

struct Sides {
  int rows = 0;
  int columns = 0;
};

// A grid's sides, within [lowest, highest]. Small grids are the most common, because they run
// fastest, but narrow grids and grids at the limits are frequent too. A cap of 12 or more has no
// effect, unless the size is extreme: then the area is as large as the cap allows.
Sides choose_sides(Random& random, Size size, int lowest, int highest);

}  // namespace refute
