#include "gen/mutate/changed_input.h"

#include "gen/text.h"

namespace refute {

std::vector<std::vector<TokenId>> free_fields(const Outline& outline) {
  std::vector<bool> is_count(outline.tokens.size());
  for (const Axis& axis : outline.axes) {
    for (const TokenId count : axis.counts) is_count[count] = true;
  }
  std::vector<std::vector<TokenId>> fields(outline.fields.size());
  for (TokenId id = 0; id < outline.tokens.size(); ++id) {
    const Token& token = outline.tokens[id];
    const bool is_fixed = token.kind == TokenKind::fixed || token.kind == TokenKind::line_end;
    if (!is_fixed && !is_count[id]) fields.at(token.field).push_back(id);
  }
  std::erase_if(fields, [](const auto& field) { return field.empty(); });
  return fields;
}

std::string_view ChangedInput::text(TokenId id) const {
  if (!changed_.empty() && changed_[id]) return *changed_[id];
  const Token& token = outline_.tokens[id];
  return token.kind == TokenKind::line_end ? std::string_view("\n") : token.text;
}

void ChangedInput::set_text(TokenId id, std::string text) {
  changed_.resize(outline_.tokens.size());
  changed_[id] = std::move(text);
}

std::int64_t ChangedInput::value(TokenId id) const {
  if (outline_.tokens[id].kind == TokenKind::character) return text(id).front();
  return parse_number<std::int64_t>(text(id)).value_or(0);
}

ValueList ChangedInput::values(std::span<const TokenId> ids) const {
  ValueList all;
  all.reserve(ids.size());
  for (const TokenId id : ids) all.push_back(value(id));
  return all;
}

void ChangedInput::set(TokenId id, Wide value) {
  const Token& token = outline_.tokens[id];
  if (token.kind == TokenKind::character) {
    set_text(id, std::string(1, static_cast<char>(value)));
  } else if (token.kind == TokenKind::integer) {
    set_text(id, std::to_string(static_cast<std::int64_t>(
                     std::max<Wide>(token.low, std::min<Wide>(value, token.high)))));
  }
}

void ChangedInput::set(std::span<const TokenId> ids, const ValueList& values) {
  for (std::size_t i = 0; i < ids.size(); ++i) set(ids[i], values[i]);
}

std::string ChangedInput::render(TokenId begin, TokenId end) const {
  std::string all;
  for (TokenId id = begin; id < end; ++id) {
    if (id > begin && has_space_between(outline_.tokens[id - 1], outline_.tokens[id])) all += ' ';
    all += text(id);
  }
  return all;
}

// An index names the first copy of its slice. If there is none, it keeps its place as well as it
// can.
void ChangedInput::renumber(const Axis& axis, std::span<const std::size_t> order) {
  const auto growth = std::ssize(order) - std::ssize(axis.slices);
  for (const TokenId count : axis.counts) set_text(count, std::to_string(value(count) + growth));
  if (axis.indexes.empty()) return;
  std::vector<std::size_t> places(axis.slices.size());
  for (std::size_t slice = 0; slice < places.size(); ++slice)
    places[slice] = std::min(slice, order.size() - 1);
  for (std::size_t place = order.size(); place-- > 0;) places[order[place]] = place;
  for (const Index& index : axis.indexes) {
    const Wide slice = Wide{value(index.token)} - index.base;
    if (slice < 0 || slice >= std::ssize(places)) continue;
    set_text(index.token,
             std::to_string(index.base +
                            static_cast<std::int64_t>(places[static_cast<std::size_t>(slice)])));
  }
}

// The tokens of an axis lie in runs, such as one array or one row of a grid. Each run holds a piece
// of each slice, in order, and is rearranged by itself.
std::string ChangedInput::rearranged(std::size_t axis_number, std::span<const std::size_t> order,
                                     const std::function<void(TokenId)>& vary) {
  constexpr std::size_t kNoSlice = SIZE_MAX;
  const Axis& axis = outline_.axes[axis_number];
  const std::vector<Token>& tokens = outline_.tokens;
  renumber(axis, order);
  std::vector<std::size_t> slice_of(tokens.size() + 1, kNoSlice);
  for (std::size_t slice = 0; slice < axis.slices.size(); ++slice) {
    for (const TokenId id : axis.slices[slice]) slice_of[id] = slice;
  }

  std::string all;
  for (TokenId begin = 0, end = 0; begin < tokens.size(); begin = end) {
    if (begin > 0 && has_space_between(tokens[begin - 1], tokens[begin])) all += ' ';
    if (slice_of[begin] == kNoSlice) {
      all += text(end++);
      continue;
    }
    std::vector<std::pair<TokenId, TokenId>> pieces(axis.slices.size());
    for (; end == begin || (slice_of[end] != kNoSlice && slice_of[end] >= slice_of[end - 1]);
         ++end) {
      auto& [from, to] = pieces[slice_of[end]];
      if (to == 0) from = end;
      to = end + 1;
    }
    const TokenId first_end = pieces[slice_of[begin]].second;
    const bool has_gaps =
        has_space_between(tokens[first_end - 1], tokens[first_end < end ? first_end : begin]);
    std::vector<bool> was_copied(pieces.size());
    for (const std::size_t start = all.size(); const std::size_t slice : order) {
      const auto [from, to] = pieces[slice];
      if (from == to) continue;
      for (TokenId id = from; vary && was_copied[slice] && id < to; ++id) vary(id);
      was_copied[slice] = true;
      if (has_gaps && all.size() > start) all += ' ';
      all += render(from, to);
    }
  }
  return all;
}

}  // namespace refute
