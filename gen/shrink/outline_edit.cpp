#include "gen/shrink/outline_edit.h"

namespace refute::shrinking {

OutlineEdit::OutlineEdit(const IndexedOutline& indexed)
    : indexed_(&indexed),
      token_copies_(indexed.slots.size(), 1),
      slice_copies_(indexed.slice_count, 1) {
  values_.reserve(indexed.slots.size());
  for (const Slot& slot : indexed.slots) values_.push_back(slot.value);
  for (const AxisFacts& axis : indexed.axes) sizes_.push_back(axis.size);
}

void OutlineEdit::set(TokenId token, Value value) {
  if (indexed_->slots[token].is_free) values_[token] = value;
}

void OutlineEdit::set_text(TokenId token, std::string text) {
  new_text_.emplace(token, std::move(text));
}

void OutlineEdit::remove(SliceId slice) {
  sizes_[slice.axis] -= std::exchange(slice_copies_[number_of(slice)], 0);
  for (const TokenId token : indexed_->outline.axes[slice.axis].slices[slice.slice]) {
    token_copies_[token] = 0;
  }
}

void OutlineEdit::repeat(Run run) {
  for (std::size_t slice = run.first; slice < run.end(); ++slice) {
    std::uint8_t& copies = slice_copies_[number_of({run.axis, slice})];
    if (copies != 1) continue;
    copies = 2;
    ++sizes_[run.axis];
    for (const TokenId token : indexed_->outline.axes[run.axis].slices[slice]) {
      if (has(token)) token_copies_[token] = 2;
    }
  }
}

std::optional<std::size_t> OutlineEdit::target(std::size_t axis, const Index& index) const {
  const Wide slice = Wide{values_[index.token]} - index.base;
  if (slice < 0 || slice >= Wide{indexed_->axes[axis].size}) return std::nullopt;
  return static_cast<std::size_t>(slice);
}

void OutlineEdit::renumber(std::size_t axis, std::vector<Value>& values) const {
  const AxisFacts& facts = indexed_->axes[axis];
  const Wide growth = Wide{sizes_[axis]} - Wide{facts.size};
  for (const TokenId count : indexed_->outline.axes[axis].counts) {
    values[count] = static_cast<Value>(values_[count] + growth);
  }
  if (facts.references.empty()) return;
  std::vector<Value> places(facts.size);
  Value printed = 0;
  for (std::size_t slice = 0; slice < facts.size; ++slice) {
    printed += slice_copies_[facts.first_slice + slice];
    places[slice] = std::max<Value>(printed - 1, 0);
  }
  for (const Reference& reference : facts.references) {
    const Index& index = reference.index;
    if (const auto slice = target(axis, index)) values[index.token] = index.base + places[*slice];
  }
}

std::string OutlineEdit::print(const std::vector<Value>& values) const {
  const std::vector<Token>& tokens = indexed_->outline.tokens;
  std::string text;
  text.reserve(2 * tokens.size());
  const Token* previous = nullptr;
  const auto append = [&](TokenId id) {
    const Token& token = tokens[id];
    if (previous != nullptr && has_space_between(*previous, token)) text += ' ';
    previous = &token;
    if (token.kind == TokenKind::line_end) {
      text += '\n';
    } else if (new_text_ && new_text_->first == id) {
      text += new_text_->second;
    } else if (values[id] == indexed_->slots[id].value) {
      for (const char c : token.text) text += c;  // faster than append() for short tokens
    } else if (token.kind == TokenKind::character) {
      const std::string& alphabet = indexed_->alphabets[token.field];
      text += alphabet[std::min(static_cast<std::size_t>(values[id]), alphabet.size() - 1)];
    } else {
      text += std::to_string(values[id]);
    }
  };
  Group again;
  for (TokenId id = 0; id < tokens.size(); ++id) {
    if (!has(id)) continue;
    if (token_copies_[id] == 2) {
      again.push_back(id);
    } else if (!again.empty()) {
      std::ranges::for_each(std::exchange(again, {}), append);
    }
    append(id);
  }
  std::ranges::for_each(again, append);
  return text;
}

std::optional<std::string> OutlineEdit::text() const {
  std::vector<Value> values = values_;
  for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
    const Axis& marked = indexed_->outline.axes[axis];
    if (sizes_[axis] == marked.slices.size()) continue;
    // A graph with fewer vertices may also have fewer edges, so the old minimum does not apply.
    const bool has_own_minimum =
        marked.kind != AxisKind::edges && marked.kind != AxisKind::tree_edges;
    if (has_own_minimum && sizes_[axis] < marked.min_size) return std::nullopt;
    renumber(axis, values);
  }
  return print(values);
}

}  // namespace refute::shrinking
