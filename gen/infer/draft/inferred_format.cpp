#include "gen/infer/draft/inferred_format.h"

#include <algorithm>
#include <cmath>

#include "gen/infer/draft/value_cost.h"

namespace refute::inference {
namespace {

// The search for a layout looks at no more examples than this, at first.
constexpr std::size_t kSearchedExamples = 32;
// Between layouts that are this close, the values of many examples decide.
constexpr double kTieMargin = 0.7;
// With more lines, the search for such rivals would take seconds.
constexpr std::size_t kLinesWeighed = 100'000;

std::optional<Layout> best_layout(std::span<const Lines> examples) {
  std::size_t lines = 0;
  for (const Lines example : examples) lines += example.size();
  const std::vector<Layout> layouts =
      find_layouts(examples, lines <= kLinesWeighed ? kTieMargin : 0);
  if (layouts.size() < 2) return layouts.empty() ? std::nullopt : std::optional(layouts.front());
  std::optional<Layout> best;
  double simplest = kImpossible;
  double fewest_bits = HUGE_VAL;
  for (const Layout& layout : layouts) {
    // The same lines as tests and as rounds hold the same values.
    if (layout.tests != layouts.front().tests) continue;
    const Match found = *match(layout, examples);
    const double cost = fit_shapes(layout, found).cost;
    simplest = std::min(simplest, cost);
    if (cost >= kImpossible || cost > simplest + kTieMargin) break;
    ExampleStats stats(layout, found);
    if (stats.has_empty_column) continue;
    const double bits = cost_of_values(stats, write_format(stats, Fit::plausible));
    // A later layout is less usual, so it must save more than a bit in each example.
    if (bits + static_cast<double>(examples.size()) >= fewest_bits) continue;
    fewest_bits = bits;
    best = layout;
  }
  return best;
}

}  // namespace

SplitExamples::SplitExamples(std::span<const std::string> all) : examples(all) {
  for (const std::string& example : all) lines.push_back(texts->emplace_back(example).lines());
}

bool fits_all(const Draft& draft, std::span<const std::string> examples) {
  const std::optional<Format> format = draft.parse();
  return format && std::ranges::none_of(examples, [&](const std::string& example) {
           return format->check(example).has_value();
         });
}

bool drop_unusable_rules(Draft& draft, std::span<const std::string> examples) {
  const Draft full = draft;
  draft = without_rules(full);
  if (!draft.parse()) return false;
  restore_rules(draft, full, [&] { return draft.parse().has_value(); });
  return fits_all(draft, examples);
}

std::optional<InferredFormat> learn_with(const Layout& layout, const SplitExamples& split,
                                         Fit fit) {
  const std::optional<Match> found = match(layout, split.lines);
  const double cost = found ? fit_shapes(layout, *found).cost : kImpossible;
  if (cost >= kImpossible) return std::nullopt;
  auto stats = std::make_unique<ExampleStats>(layout, *found);
  if (stats->has_empty_column) return std::nullopt;
  Draft draft = write_format(*stats, fit);
  if (!fits_all(draft, split.examples) && !drop_unusable_rules(draft, split.examples))
    return std::nullopt;
  return InferredFormat{split.texts, std::move(stats), std::move(draft), cost};
}

std::vector<InferredFormat> learn_several(std::span<const std::string> examples, Fit fit,
                                          std::size_t count, Structure structure) {
  const SplitExamples split(examples);
  const std::vector<Lines>& lines = split.lines;
  if (lines.empty() || std::ranges::any_of(lines, &Lines::empty)) return {};

  std::vector<InferredFormat> formats;
  const auto try_layout = [&](Layout layout) {
    layout.structure = structure;
    if (auto format = learn_with(layout, split, fit)) formats.push_back(std::move(*format));
  };
  if (lines.size() > kSearchedExamples) {
    std::vector<Lines> some;
    for (std::size_t i = 0; i < kSearchedExamples; ++i)
      some.push_back(lines[i * lines.size() / kSearchedExamples]);
    // If the best layout for these few does not fit all examples, the next best are not tried.
    if (const std::optional<Layout> layout = best_layout(some)) try_layout(*layout);
    if (!formats.empty()) return formats;
  }
  for (const Layout& layout : find_layouts(lines, count > 1 ? kCostMargin : 0)) {
    if (formats.size() < count) try_layout(layout);
  }
  return formats;
}

std::optional<InferredFormat> learn(std::span<const std::string> examples, Fit fit) {
  std::vector<InferredFormat> formats = learn_several(examples, fit, 1);
  return formats.empty() ? std::nullopt : std::optional(std::move(formats.front()));
}

}  // namespace refute::inference
