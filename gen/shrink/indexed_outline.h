// An Outline, with the facts that the passes often need computed once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gen/outline.h"

namespace refute::shrinking {

using Value = std::int64_t;
using Wide = __int128_t;  // holds the sum or difference of any two values
using Group = std::vector<TokenId>;

// A token as a number: an integer's value, or a character's place in its alphabet.
struct Slot {
  Value value = 0;
  Value low = 0;
  Value high = 0;
  bool is_free = false;  // may take other values by itself, which a count may not
  bool is_index = false;

  bool has_choice() const { return is_free && low < high; }
  Value clamp(Wide wanted) const { return static_cast<Value>(std::clamp<Wide>(wanted, low, high)); }
  Value simplest() const { return clamp(0); }
};

struct SliceId {
  std::size_t axis = 0;
  std::size_t slice = 0;
};

struct Reference {
  Index index;
  std::optional<SliceId> record;         // is deleted with the slice that the index names
  std::optional<std::size_t> own_slice;  // where it lies in the axis that it indexes, like a parent
};

struct AxisFacts {
  std::size_t first_slice = 0;  // when the slices of all axes are numbered in a row
  std::size_t size = 0;
  std::size_t spare = 0;    // how many slices may be deleted
  double slice_tokens = 0;  // how many tokens go with one slice, on average
  std::vector<Reference> references;
  std::vector<Group> permutations;  // each in order of value
};

// Values that lie side by side: a grid's cells row by row, or a field as a single row.
struct ValueGrid {
  Group cells;
  std::size_t width = 0;

  std::size_t height() const { return cells.size() / width; }
  TokenId at(std::size_t row, std::size_t column) const { return cells[row * width + column]; }
};

struct IndexedOutline {
  explicit IndexedOutline(Outline marked);

  // Whether no slice can be deleted.
  bool is_fixed_size() const;
  const Group& field_of(TokenId token) const { return fields[outline.tokens[token].field]; }

  Outline outline;
  std::vector<Slot> slots;             // by token
  std::vector<std::string> alphabets;  // by field, simplest first
  Group free;                          // the tokens that have a choice of values
  std::vector<Group> fields;           // the same by field; some may be empty
  std::vector<AxisFacts> axes;
  std::size_t slice_count = 0;
  std::vector<ValueGrid> grids;
};

}  // namespace refute::shrinking
