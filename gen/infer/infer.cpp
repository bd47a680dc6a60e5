#include "gen/infer/infer.h"

#include <fmt/format.h>

#include <algorithm>

#include "gen/infer/draft/inferred_format.h"

namespace refute {
namespace inference {
namespace {

// Beyond this, more examples only delay the shrinking.
constexpr std::size_t kLearnedBytes = 4 << 20;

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
  return heading + inferred->draft.text();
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
    learned.is_plausible = [format = *inferred->draft.parse()](std::string_view input) {
      return !format.check(input);
    };
  }
  if (inferred && !has_no_structure(*inferred->stats)) {
    const Draft loose = write_format(*inferred->stats, Fit::loose);
    const Draft bare = write_format(*inferred->stats, Fit::bare);
    if (const auto format = loose.parse()) learned.outliners.push_back(outliner_of(*format));
    if (const auto format = bare.parse(); format && bare.text() != loose.text())
      learned.outliners.push_back(outliner_of(*format));
  }
  learned.outliners.emplace_back(outline_loosely);
  return learned;
}

}  // namespace refute
