#include "gen/infer/infer.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "gen/format/format.h"
#include "gen/infer/format_writer.h"

namespace refute {
namespace inference {
namespace {

// The search for a layout looks at no more examples than this, at first.
constexpr std::size_t kSearchedExamples = 32;
// Beyond this, more examples only delay the shrinking.
constexpr std::size_t kLearnedBytes = 4 << 20;

std::optional<Format> parse(const std::string& text) {
  auto parsed = Format::parse(text);
  Format* format = std::get_if<Format>(&parsed);
  return format != nullptr ? std::optional(std::move(*format)) : std::nullopt;
}

// The statistics of the examples, and a format that every example was checked against.
struct InferredFormat {
  std::vector<SplitText> texts;
  std::unique_ptr<ExampleStats> stats;
  std::string format;
};

bool try_layouts(std::span<const Layout> layouts, std::span<const Lines> lines,
                 std::span<const std::string> examples, Fit fit, InferredFormat& inferred) {
  for (const Layout& layout : layouts) {
    const std::optional<Match> found = match(layout, lines);
    if (!found || fit_shapes(layout, *found).cost >= kImpossible) continue;
    inferred.stats = std::make_unique<ExampleStats>(layout, *found);
    inferred.format = write_format(*inferred.stats, fit);
    const std::optional<Format> format = parse(inferred.format);
    const auto breaks = [&](const std::string& example) {
      return format->check(example).has_value();
    };
    if (format && std::ranges::none_of(examples, breaks)) return true;
  }
  return false;
}

std::optional<InferredFormat> learn(std::span<const std::string> examples, Fit fit) {
  InferredFormat inferred;
  std::vector<Lines> lines;
  for (const std::string& example : examples) {
    lines.push_back(inferred.texts.emplace_back(example).lines());
    if (lines.back().empty()) return std::nullopt;
  }
  if (lines.empty()) return std::nullopt;
  if (lines.size() > kSearchedExamples) {
    std::vector<Lines> some;
    for (std::size_t i = 0; i < kSearchedExamples; ++i)
      some.push_back(lines[i * lines.size() / kSearchedExamples]);
    // If the best layout for these few does not fit all examples, the next best are not tried.
    const std::vector<Layout> layouts = find_layouts(some);
    if (!layouts.empty() && try_layouts({layouts.data(), 1}, lines, examples, fit, inferred))
      return inferred;
  }
  if (try_layouts(find_layouts(lines), lines, examples, fit, inferred)) return inferred;
  return std::nullopt;
}

// Whether the format ends in any number of lines of any length, so that nothing was understood.
bool has_no_structure(const ExampleStats& stats) {
  const SectionStats& last = stats.sections.back();
  return last.section.extent == Extent::to_end && last.lines[0].shape.tail == Tail::open;
}

Outliner outliner_of(const Format& format) {
  return [format](std::string_view input) {
    std::optional<Outline> outline = format.outline(input);
    if (!outline) return outline;
    for (Field& field : outline->fields) field.lowest = field.highest = std::nullopt;
    return outline;
  };
}

}  // namespace
}  // namespace inference

std::optional<std::string> infer_format(std::span<const std::string> examples) {
  using namespace inference;
  const std::optional<InferredFormat> inferred = learn(examples, Fit::seen);
  if (!inferred) return std::nullopt;
  std::string heading =
      fmt::format("# Learned from {} input{}. Replace these limits with the statement's limits.\n",
                  examples.size(), examples.size() == 1 ? "" : "s");
  if (!inferred->stats->is_large_sample)
    heading += "# With so few inputs, the layout and the rules may be wrong, so check each line.\n";
  if (has_no_structure(*inferred->stats))
    heading += "# No count was found for the last lines or for their lengths.\n";
  return heading + inferred->format;
}

Learned learn_structure(std::span<const std::string> examples) {
  using namespace inference;
  std::size_t count = std::min<std::size_t>(examples.size(), 1);
  for (std::size_t bytes = 0; count < examples.size() && bytes < kLearnedBytes; ++count)
    bytes += examples[count].size();
  std::optional<InferredFormat> inferred = learn(examples.first(count), Fit::plausible);
  if (!inferred && count > 1) inferred = learn(examples.first(1), Fit::plausible);

  Learned learned;
  if (inferred) {
    learned.is_plausible = [format = *parse(inferred->format)](std::string_view input) {
      return !format.check(input);
    };
  }
  if (inferred && !has_no_structure(*inferred->stats)) {
    const std::string loose = write_format(*inferred->stats, Fit::loose);
    const std::string bare = write_format(*inferred->stats, Fit::bare);
    if (const auto format = parse(loose)) learned.outliners.push_back(outliner_of(*format));
    if (const auto format = parse(bare); format && bare != loose)
      learned.outliners.push_back(outliner_of(*format));
  }
  learned.outliners.emplace_back(outline_loosely);
  return learned;
}

}  // namespace refute
