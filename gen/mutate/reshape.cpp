#include "gen/mutate/reshape.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "gen/patterns.h"
#include "gen/text.h"

namespace refute {
namespace {

// The tokens that can change, grouped by field. Fields with no such token are left out.
std::vector<std::vector<TokenId>> free_fields(const Outline& outline) {
  std::vector<bool> is_count(outline.tokens.size());
  for (const Axis& axis : outline.axes) {
    for (const TokenId count : axis.counts) is_count[count] = true;
  }
  std::vector<std::vector<TokenId>> fields(outline.fields.size());
  for (TokenId id = 0; id < outline.tokens.size(); ++id) {
    const Token& token = outline.tokens[id];
    const bool is_free =
        token.kind == TokenKind::character || (token.kind == TokenKind::integer && !is_count[id]);
    if (is_free) fields.at(token.field).push_back(id);
  }
  std::erase_if(fields, [](const auto& field) { return field.empty(); });
  return fields;
}

void reshape_values(ValueList& values, Random& random) {
  using enum ValuePattern;
  const auto [least, most] = std::ranges::minmax(values);
  const std::uint64_t way = random.below(8);
  if (way < 3) {
    const ValuePattern pattern = std::array{ascending, descending, organ_pipe}.at(way);
    arrange(random, {.pattern = pattern}, false, values);
  } else if (way < 6) {
    std::ranges::fill(values, std::array{least, most, random.pick(values)}.at(way - 3));
  } else if (way == 6) {
    values = draw_values(random, {.pattern = staircase}, least, most, values.size(), false);
  } else {
    std::ranges::reverse(values);
  }
}

}  // namespace

std::string reshape(Outline& outline, Random& random) {
  std::vector<std::vector<TokenId>> fields = free_fields(outline);
  random.shuffle(fields);
  fields.resize(std::min<std::size_t>(fields.size(), random.between(1, 2)));
  std::vector<std::pair<TokenId, std::string>> originals;
  for (std::span<const TokenId> field : fields) {
    // Changing a part keeps most of what made the input slow.
    if (random.chance(0.3)) field = field.subspan(random.below(field.size()));
    if (random.chance(0.2)) field = field.first(1 + random.below(field.size()));
    ValueList values;
    for (const TokenId id : field) {
      const Token& token = outline.tokens[id];
      values.push_back(token.kind == TokenKind::character
                           ? token.text[0]
                           : parse_number<std::int64_t>(token.text).value_or(0));
    }
    reshape_values(values, random);
    const Field& limits = outline.fields[outline.tokens[field[0]].field];
    if (limits.lowest && limits.highest && random.chance(field.size() == 1 ? 1 : 0.15)) {
      std::ranges::fill(values, random.chance(0.7) ? *limits.highest : *limits.lowest);
    }
    for (std::size_t i = 0; i < field.size(); ++i) {
      Token& token = outline.tokens[field[i]];
      originals.emplace_back(field[i], std::move(token.text));
      token.text = token.kind == TokenKind::character
                       ? std::string(1, static_cast<char>(values[i]))
                       : std::to_string(std::max(token.low, std::min(values[i], token.high)));
    }
  }
  std::string input = render(outline);
  for (auto& [id, text] : originals) outline.tokens[id].text = std::move(text);
  return input;
}

}  // namespace refute
