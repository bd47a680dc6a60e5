#include "gen/field_ranges.h"

#include <algorithm>

#include "gen/text.h"

namespace refute {

bool widen(FieldRanges& ranges, const ObservedRange& other) {
  const auto range = std::ranges::find(ranges, other.name, &ObservedRange::name);
  if (range == ranges.end()) {
    ranges.push_back(other);
    return true;
  }
  const bool grows = other.least < range->least || other.most > range->most;
  range->least = std::min(range->least, other.least);
  range->most = std::max(range->most, other.most);
  range->lowest = std::min(range->lowest, other.lowest);
  range->highest = std::max(range->highest, other.highest);
  range->is_size = range->is_size || other.is_size;
  return grows;
}

FieldRanges measure(const Outline& outline) {
  std::vector<std::optional<ObservedRange>> by_field(outline.fields.size());
  const std::vector<Token>& tokens = outline.tokens;
  for (std::size_t id = 0; id < tokens.size(); ++id) {
    const Token& token = tokens[id];
    const bool is_word = token.kind == TokenKind::character;
    if (!is_word && token.kind != TokenKind::integer) continue;
    std::int64_t value = is_word ? 1 : parse_number<std::int64_t>(token.text).value_or(0);
    for (; is_word && id + 1 < tokens.size() && tokens[id + 1].kind == TokenKind::character &&
           tokens[id + 1].word == token.word;
         ++id) {
      ++value;
    }
    const Field& field = outline.fields[token.field];
    if (field.name.empty()) continue;
    std::optional<ObservedRange>& range = by_field[token.field];
    if (!range && is_word) range = {length_name(field.name), value, value, {}, {}, true};
    if (!range) range = {field.name, value, value, field.lowest, field.highest};
    range->least = std::min(range->least, value);
    range->most = std::max(range->most, value);
  }
  for (const Axis& axis : outline.axes) {
    for (const TokenId count : axis.counts) {
      if (auto& range = by_field[tokens[count].field]) range->is_size = true;
    }
  }
  FieldRanges ranges;
  for (const std::optional<ObservedRange>& range : by_field) {
    if (range) widen(ranges, *range);
  }
  return ranges;
}

}  // namespace refute
