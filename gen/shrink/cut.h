// Deletes slices, and repairs the values that referred to them.
#pragma once

#include <array>

#include "gen/shrink/outline_edit.h"

namespace refute::shrinking {

enum class Repair {
  drop,   // records that index a deleted slice are deleted too
  merge,  // they name a neighbour instead: along an edge, to a parent, or the slice before
  refit,  // as `drop`, and values that the count bounds are brought within it again
};

inline constexpr std::array kRepairs = {Repair::drop, Repair::merge, Repair::refit};

// Returns false if this repair does nothing more than `drop` here. The run is still deleted.
bool cut(OutlineEdit& edit, Run run, Repair repair);

}  // namespace refute::shrinking
