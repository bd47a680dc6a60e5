#include "gen/infer/draft/rival_layouts.h"

#include <algorithm>
#include <map>
#include <utility>

namespace refute::inference {
namespace {

constexpr std::size_t kMostSampleBytes = 8 << 10;
constexpr std::size_t kMostSamples = 10;
constexpr double kRivalMargin = 5;
constexpr std::size_t kLayoutsVaried = 16;
constexpr std::size_t kRanksTried = 4;
constexpr std::size_t kVariantsOfALayout = 12;
constexpr std::size_t kMostRivals = 60;
constexpr std::size_t kMostSwaps = 6;

using LayoutsByCost = std::multimap<double, Layout>;

void keep_cheapest(LayoutsByCost& layouts, std::size_t count) {
  while (layouts.size() > count) layouts.erase(std::prev(layouts.end()));
}

// The same sections, with other shapes for their lines.
LayoutsByCost variants_of(const Layout& layout, const Match& found) {
  LayoutsByCost variants = {{fit_shapes(layout, found).cost, layout}};
  for (std::size_t section = 0; section < layout.sections.size(); ++section) {
    for (const auto& entry : LayoutsByCost(variants)) {
      Layout variant = entry.second;
      while (++variant.sections[section].rank < kRanksTried) {
        const double cost = fit_shapes(variant, found).cost;
        if (cost < kImpossible) variants.emplace(cost, variant);
      }
    }
    keep_cheapest(variants, kVariantsOfALayout);
  }
  return variants;
}

}  // namespace

bool may_fit_by_chance(std::span<const std::string> samples) {
  std::size_t bytes = 0;
  for (const std::string& sample : samples) bytes += sample.size();
  return samples.size() <= kMostSamples && bytes <= kMostSampleBytes;
}

std::vector<InferredFormat> learn_rivals(std::span<const std::string> samples) {
  const SplitExamples split(samples);
  LayoutsByCost layouts;
  for (const Layout& layout : find_layouts(split.lines, kRivalMargin, kLayoutsVaried))
    layouts.merge(variants_of(layout, *match(layout, split.lines)));
  keep_cheapest(layouts, kMostRivals);
  std::vector<InferredFormat> rivals;
  for (const auto& [cost, layout] : layouts) {
    if (auto rival = learn_with(layout, split, Fit::narrowest)) rivals.push_back(std::move(*rival));
  }
  return rivals;
}

std::vector<Draft> with_equal_numbers_swapped(const InferredFormat& inferred) {
  std::vector<Draft> drafts;
  const std::vector<Column*>& scalars = inferred.stats->scalars;
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    for (std::size_t j = 0; j < i && drafts.size() < kMostSwaps; ++j) {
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

bool may_count(const Domain& domain) {
  return domain.type == format::Type::integer && !domain.name.empty() &&
         (domain.is_single || domain.is_size || domain.is_always_one()) && domain.range.low >= 0 &&
         std::cmp_less(domain.range.high, kMostSampleBytes);
}

Draft with_varied_numbers(Draft draft, std::int64_t more) {
  for (Piece& piece : draft.pieces) {
    const bool is_varied = piece.domain && may_count(*piece.domain);
    if (is_varied) piece.domain->range.high += more;
    std::erase_if(piece.rules, [&](const std::string& rule) {
      return is_varied || piece.place == RulePlace::own_lines || rule.starts_with("distinct") ||
             compares_with_position(rule);
    });
  }
  return draft;
}

}  // namespace refute::inference
