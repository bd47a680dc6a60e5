#include "gen/infer/rival_layouts.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace refute::inference {
namespace {

// Larger samples seldom fit a wrong layout.
constexpr std::size_t kMostSampleBytes = 8 << 10;
constexpr double kRivalMargin = 5;
constexpr std::size_t kLayoutsVaried = 16;
constexpr std::size_t kRanksTried = 4;
constexpr std::size_t kVariantsOfALayout = 12;
constexpr std::size_t kMostRivals = 60;

constexpr int kExactReadingsWanted = 8;
constexpr int kTriesPerLayout = 24;
// Each may have cost a whole time limit.
constexpr int kMostUnknownReadings = 24;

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

LayoutsByCost find_rivals(const SplitExamples& samples) {
  LayoutsByCost rivals;
  for (const Layout& layout : find_layouts(samples.lines, kRivalMargin, kLayoutsVaried))
    rivals.merge(variants_of(layout, *match(layout, samples.lines)));
  keep_cheapest(rivals, kMostRivals);
  return rivals;
}

bool may_count(const Domain& domain) {
  return domain.type == format::Type::integer && !domain.name.empty() &&
         (domain.is_single || domain.is_size) && domain.range.low >= 0 &&
         std::cmp_less(domain.range.high, kMostSampleBytes);
}

// Any small number that comes once in a test may be a count, whatever this layout says. Rules that
// held by chance could keep such numbers from growing.
Draft with_varied_numbers(Draft draft) {
  for (Piece& piece : draft.pieces) {
    const bool is_varied = piece.domain && may_count(*piece.domain);
    if (is_varied) piece.domain->range.high += 2;
    std::erase_if(piece.rules, [&](const std::string& rule) {
      return is_varied || piece.place == RulePlace::own_lines || rule.starts_with("distinct") ||
             rule.ends_with("position");
    });
  }
  return draft;
}

class ReadingTest {
 public:
  explicit ReadingTest(const ReadsInput& reads) : reads_(reads) {}

  // Exact if many inputs were read exactly. One input that was not decides at once.
  Reading of(const Draft& draft) {
    const std::optional<Format> format = with_varied_numbers(draft).parse();
    std::set<std::string> asked;
    int exact = 0;
    for (int i = 0; format && i < kTriesPerLayout && has_budget(); ++i) {
      Random random(1, i);
      const std::optional<std::string> input = format->generate(random, {.cap = kCap}).input;
      if (!input || !asked.insert(*input).second) continue;
      const Reading reading = reads_(*input);
      if (reading == Reading::too_little || reading == Reading::too_much) return reading;
      if (reading == Reading::unknown) ++unknown_;
      if (reading == Reading::exact && ++exact == kExactReadingsWanted) return reading;
    }
    return Reading::unknown;
  }

  bool has_budget() const { return unknown_ < kMostUnknownReadings; }

 private:
  static constexpr std::uint64_t kCap = 40;

  const ReadsInput& reads_;
  int unknown_ = 0;
};

}  // namespace

std::optional<Draft> correct_layout(const Draft& chosen, std::span<const std::string> samples,
                                    const ReadsInput& reads) {
  std::size_t bytes = 0;
  for (const std::string& sample : samples) bytes += sample.size();
  if (bytes > kMostSampleBytes) return std::nullopt;
  ReadingTest test(reads);
  const Reading reading = test.of(chosen);
  if (reading == Reading::exact || reading == Reading::unknown) return std::nullopt;
  const SplitExamples split(samples);
  for (const auto& [cost, layout] : find_rivals(split)) {
    if (!test.has_budget()) break;
    const std::optional<InferredFormat> rival = learn_with(layout, split, Fit::narrowest);
    if (rival && test.of(rival->draft) == Reading::exact) return rival->draft;
  }
  return std::nullopt;
}

}  // namespace refute::inference
