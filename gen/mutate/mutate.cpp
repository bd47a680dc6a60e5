#include "gen/mutate/mutate.h"

#include <algorithm>

namespace refute {
namespace {

std::string with_other_values(const MutationContext& context, Random& random) {
  ChangedInput input(context.outline);
  for (bool more = !context.fields.empty(); more; more = random.chance(0.35)) {
    mutate_values(input, context, random);
  }
  return input.render();
}

}  // namespace

void Dictionary::learn_texts(const Outline& outline) {
  constexpr std::size_t kMostTexts = 256;
  for (const Token& token : outline.tokens) {
    if (token.kind != TokenKind::other) continue;
    std::vector<std::string>& known = texts[token.field];
    if (known.size() < kMostTexts && std::ranges::find(known, token.text) == known.end()) {
      known.push_back(token.text);
    }
  }
}

std::string mutate(const MutationContext& context, const Outliner& outliner, Random& random) {
  const bool changes_slices = context.fields.empty() || random.chance(0.35);
  std::optional<std::string> changed =
      changes_slices ? mutate_slices(context, random) : std::nullopt;
  if (!changed) return with_other_values(context, random);
  const std::optional<Outline> outline = random.chance(0.4) ? outliner(*changed) : std::nullopt;
  if (!outline) return std::move(*changed);
  MutationContext next(*outline, context.dictionary);
  next.operands = context.operands;
  next.donor = context.donor;
  return mutate(next, outliner, random);
}

}  // namespace refute
