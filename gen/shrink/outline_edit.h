// Edits to one IndexedOutline, which together make one candidate input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gen/shrink/indexed_outline.h"

namespace refute::shrinking {

// Neighbouring slices of one axis.
struct Run {
  std::size_t axis = 0;
  std::size_t first = 0;
  std::size_t length = 1;

  std::size_t end() const { return first + length; }
  bool holds(std::size_t slice) const { return slice >= first && slice < end(); }
};

// Counts and indexes keep the IndexedOutline's numbering until `text`, so edits combine in any
// order.
class OutlineEdit {
 public:
  explicit OutlineEdit(const IndexedOutline& indexed);

  const IndexedOutline& indexed() const { return *indexed_; }

  Value value(TokenId token) const { return values_[token]; }
  // Does nothing to a token that is not free.
  void set(TokenId token, Value value);
  void set_text(TokenId token, std::string text);

  void remove(SliceId slice);
  // Prints the run twice.
  void repeat(Run run);

  bool has(TokenId token) const { return token_copies_[token] > 0; }
  bool has(SliceId slice) const { return slice_copies_[number_of(slice)] > 0; }
  std::size_t size_of(std::size_t axis) const { return sizes_[axis]; }

  // The slice of `axis` that an index names, if it names one.
  std::optional<std::size_t> target(std::size_t axis, const Index& index) const;

  // An index of a removed slice names the slice before it. Gives nothing if an axis is too short.
  std::optional<std::string> text() const;

 private:
  std::size_t number_of(SliceId id) const { return indexed_->axes[id.axis].first_slice + id.slice; }
  void renumber(std::size_t axis, std::vector<Value>& values) const;
  std::string print(const std::vector<Value>& values) const;

  const IndexedOutline* indexed_;
  std::vector<Value> values_;
  std::vector<std::uint8_t> token_copies_;
  std::vector<std::uint8_t> slice_copies_;
  std::vector<std::size_t> sizes_;
  std::optional<std::pair<TokenId, std::string>> new_text_;
};

}  // namespace refute::shrinking
