// A pass lists the moves of one kind that a Shape allows, the most promising first.
#pragma once

#include <functional>
#include <optional>

#include "gen/shrink/draft.h"

namespace refute::shrinking {

// When a move succeeds, the schedule goes on from the same number on the new Shape. So a number
// should keep its meaning, and a pass leaves gaps (no Draft) rather than closing ranks.
struct Moves {
  std::size_t count = 0;
  std::function<std::optional<Draft>(std::size_t number)> make;
};

// These take tokens away (slice_passes.cpp).
Moves delete_slices(const Shape& shape);
Moves trim_ends(const Shape& shape);
Moves delete_short_runs(const Shape& shape);
// This one reorders them.
Moves sort_slices(const Shape& shape);

// These make values simpler (value_passes.cpp).
Moves tidy_spaces(const Shape& shape);
Moves clear_values(const Shape& shape);
Moves compress_values(const Shape& shape);
Moves lower_equal_values(const Shape& shape);
Moves lower_values(const Shape& shape);
Moves lower_pairs(const Shape& shape);
Moves shift_between_pairs(const Shape& shape);
Moves rename_values(const Shape& shape);
Moves shorten_words(const Shape& shape);

}  // namespace refute::shrinking
