// A few examples fit several layouts. The right one makes inputs that are accepted.
#include <algorithm>

#include "gen/infer/inferred_format.h"
#include "gen/infer/prober.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxCandidates = 6;

// Where n and m are equal in every example, either may be the count that each is taken for.
std::vector<Draft> with_equal_numbers_swapped(const InferredFormat& inferred) {
  std::vector<Draft> drafts;
  const std::vector<Column*>& scalars = inferred.stats->scalars;
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    for (std::size_t j = 0; j < i && drafts.size() < kMaxCandidates; ++j) {
      const auto is_same = [](const Word* a, const Word* b) { return a->number == b->number; };
      if ((!scalars[i]->is_count && !scalars[j]->is_count) ||
          !std::ranges::equal(scalars[i]->cells, scalars[j]->cells, is_same))
        continue;
      Draft swapped = inferred.draft;
      Domain& first = swapped[scalars[j]->name];
      Domain& second = swapped[scalars[i]->name];
      std::swap(first, second);
      std::swap(first.cells, second.cells);
      if (swapped.parse()) drafts.push_back(std::move(swapped));
    }
  }
  return drafts;
}

// With the examples' own sizes, all the candidates would make inputs of the same shape.
Draft with_varied_sizes(Draft draft) {
  for (Domain* domain : draft.domains()) {
    // A number that was always 1 may count something, although this layout does not say so.
    const bool may_count = domain->is_size || (domain->range.low == 1 && domain->range.high == 1);
    if (may_count && domain->type == format::Type::integer) domain->range.high += 2;
  }
  for (Piece& piece : draft.pieces) {
    std::erase_if(piece.rules, [](const std::string& rule) {
      return rule.find(" = ") != std::string::npos && !rule.starts_with("count");
    });
  }
  return draft;
}

}  // namespace

std::optional<Draft> choose_layout(std::span<const std::string> examples, Prober& prober,
                                   Tags tags) {
  const std::vector<InferredFormat> formats =
      learn_several(examples, Fit::narrowest, kMaxCandidates, tags);
  if (formats.empty()) return std::nullopt;
  std::vector<Draft> candidates = with_equal_numbers_swapped(formats.front());
  candidates.insert(candidates.begin(), formats.front().draft);
  for (const InferredFormat& format : std::span(formats).subspan(1))
    candidates.push_back(format.draft);
  // Tags that the examples only hint at are used if the validator asks for them.
  if (const auto tagged = tags == Tags::evident ? learn(examples, Fit::narrowest) : std::nullopt;
      tagged && tagged->draft.text() != candidates.front().text())
    candidates.insert(candidates.begin() + 1, tagged->draft);

  // A less simple layout must do clearly better.
  constexpr double kMargin = 0.25;
  const Draft* best = &candidates.front();
  double best_share = -1;
  for (const Draft& candidate : candidates) {
    if (candidates.size() == 1 || best_share + kMargin >= 1) break;
    const double share = prober.valid_share(with_varied_sizes(candidate));
    if (share <= best_share + kMargin) continue;
    best = &candidate;
    best_share = share;
  }
  return *best;
}

}  // namespace refute::inference
