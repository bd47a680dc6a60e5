// A pass lists the moves of one kind that a IndexedOutline allows, the most promising first.
#pragma once

#include <functional>
#include <optional>

#include "gen/shrink/outline_edit.h"

namespace refute::shrinking {

// When a move succeeds, the schedule continues from the same number on the new outline. So a number
// should keep its meaning: a pass returns no edit for a useless move, and does not renumber.
struct Moves {
  std::size_t count = 0;
  std::function<std::optional<OutlineEdit>(std::size_t number)> make;
};

// These passes delete tokens (slice_passes.cpp).
Moves delete_slices(const IndexedOutline& indexed);
Moves trim_ends(const IndexedOutline& indexed);
Moves trim_with_value(const IndexedOutline& indexed);
Moves delete_short_runs(const IndexedOutline& indexed);
Moves delete_bracket_pairs(const IndexedOutline& indexed);
// This one reorders them.
Moves sort_slices(const IndexedOutline& indexed);

// These make values simpler (value_passes.cpp).
Moves tidy_spaces(const IndexedOutline& indexed);
Moves clear_values(const IndexedOutline& indexed);
Moves compress_values(const IndexedOutline& indexed);
Moves lower_equal_values(const IndexedOutline& indexed);
Moves lower_values(const IndexedOutline& indexed);
Moves lower_primes(const IndexedOutline& indexed);
Moves lower_multiples(const IndexedOutline& indexed);
Moves lower_mirrored_cells(const IndexedOutline& indexed);
Moves lower_pairs(const IndexedOutline& indexed);
Moves shift_between_pairs(const IndexedOutline& indexed);
Moves rename_values(const IndexedOutline& indexed);
Moves shorten_words(const IndexedOutline& indexed);

// These change all copies of a word together (word_passes.cpp).
Moves shorten_equal_words(const IndexedOutline& indexed);
Moves lower_equal_words(const IndexedOutline& indexed);

}  // namespace refute::shrinking
