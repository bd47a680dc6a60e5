// Random edits, for when no pass helps. They may make values larger.
#pragma once

#include "gen/shrink/draft.h"
#include "gen/random.h"

namespace refute::shrinking {

// Changes a value or a few, a patch, or a whole field.
void change_values(Draft& draft, Random& random);

// Changes a value or two side by side; large inputs seldom survive more.
void nudge_values(Draft& draft, Random& random);

// Deletes a short run or two. The shape must not be rigid.
void cut_somewhere(Draft& draft, Random& random);

// Lengthens one axis and shortens another by at least as many tokens, such as a row for a column.
void trade_slices(Draft& draft, Random& random);

}  // namespace refute::shrinking
