// Random edits, for when no pass helps. They may make values larger.
#pragma once

#include "gen/random.h"
#include "gen/shrink/outline_edit.h"

namespace refute::shrinking {

// Changes a few values, an area, or a whole field.
void change_values(OutlineEdit& edit, Random& random);

// Changes one or two neighbouring values. A large input seldom still fails after a larger change.
void change_few_values(OutlineEdit& edit, Random& random);

// Deletes one or two short runs. The outline must have a slice that can be deleted.
void cut_somewhere(OutlineEdit& edit, Random& random);

// Lengthens one axis and shortens another by at least as many tokens, such as a row for a column.
void trade_slices(OutlineEdit& edit, Random& random);

}  // namespace refute::shrinking
