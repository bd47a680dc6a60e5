#include "gen/mutate/reshape.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "gen/mutate/changed_input.h"

namespace refute {
namespace {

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

std::string reshape(const Outline& outline, Random& random) {
  std::vector<std::vector<TokenId>> fields = free_fields(outline);
  random.shuffle(fields);
  fields.resize(std::min<std::size_t>(fields.size(), random.between(1, 2)));
  ChangedInput input(outline);
  for (std::span<const TokenId> field : fields) {
    // Changing a part keeps most of what made the input slow.
    if (random.chance(0.3)) field = field.subspan(random.below(field.size()));
    if (random.chance(0.2)) field = field.first(1 + random.below(field.size()));
    ValueList values = input.values(field);
    reshape_values(values, random);
    const Field& limits = outline.fields[outline.tokens[field[0]].field];
    if (limits.lowest && limits.highest && random.chance(field.size() == 1 ? 1 : 0.15)) {
      std::ranges::fill(values, random.chance(0.7) ? *limits.highest : *limits.lowest);
    }
    input.set(field, values);
  }
  return input.render();
}

}  // namespace refute
