#include "gen/infer/infer.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "gen/format/format.h"
#include "gen/infer/wording.h"

namespace refute {
namespace {

using namespace inference;

// The search for a layout looks at no more examples than this, at first.
constexpr std::size_t kSearchedExamples = 32;
// Beyond this, more examples only delay the shrinking.
constexpr std::size_t kLearnedBytes = 4 << 20;

std::optional<Format> parse(const std::string& text) {
  auto parsed = Format::parse(text);
  Format* format = std::get_if<Format>(&parsed);
  return format != nullptr ? std::optional(std::move(*format)) : std::nullopt;
}

// A survey and its format, which every example was checked against.
struct Lesson {
  std::vector<SplitText> texts;
  std::unique_ptr<Survey> survey;
  std::string format;
};

bool try_layouts(std::span<const Layout> layouts, std::span<const Lines> lines,
                 std::span<const std::string> examples, Fit fit, Lesson& lesson) {
  for (const Layout& layout : layouts) {
    const std::optional<Match> found = match(layout, lines);
    if (!found || fit_shapes(layout, *found).cost >= kImpossible) continue;
    lesson.survey = std::make_unique<Survey>(layout, *found);
    lesson.format = write_format(*lesson.survey, fit);
    const std::optional<Format> format = parse(lesson.format);
    const auto breaks = [&](const std::string& example) {
      return format->check(example).has_value();
    };
    if (format && std::none_of(examples.begin(), examples.end(), breaks)) return true;
  }
  return false;
}

std::optional<Lesson> learn(std::span<const std::string> examples, Fit fit) {
  Lesson lesson;
  std::vector<Lines> lines;
  for (const std::string& example : examples) {
    lines.push_back(lesson.texts.emplace_back(example).lines());
    if (lines.back().empty()) return std::nullopt;
  }
  if (lines.empty()) return std::nullopt;
  if (lines.size() > kSearchedExamples) {
    std::vector<Lines> some;
    for (std::size_t i = 0; i < kSearchedExamples; ++i)
      some.push_back(lines[i * lines.size() / kSearchedExamples]);
    // If the best for some does not fit all, the runners-up are no guide either.
    const std::vector<Layout> layouts = find_layouts(some);
    if (!layouts.empty() && try_layouts({layouts.data(), 1}, lines, examples, fit, lesson))
      return lesson;
  }
  if (try_layouts(find_layouts(lines), lines, examples, fit, lesson)) return lesson;
  return std::nullopt;
}

// Lines of any length, any number of them: nothing was understood.
bool is_vague(const Survey& survey) {
  const SectionSurvey& last = survey.sections.back();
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

std::optional<std::string> infer_format(std::span<const std::string> examples) {
  const std::optional<Lesson> lesson = learn(examples, Fit::seen);
  if (!lesson) return std::nullopt;
  std::string heading =
      fmt::format("# Learned from {} input{}. The limits are those seen: put in the statement's.\n",
                  examples.size(), examples.size() == 1 ? "" : "s");
  if (!lesson->survey->is_ample)
    heading +=
        "# So few inputs fit other layouts too, and keep rules by chance: check each line.\n";
  if (is_vague(*lesson->survey))
    heading += "# No count was found for the last lines or for their lengths.\n";
  return heading + lesson->format;
}

Learned learn_structure(std::span<const std::string> examples) {
  std::size_t count = std::min<std::size_t>(examples.size(), 1);
  for (std::size_t bytes = 0; count < examples.size() && bytes < kLearnedBytes; ++count)
    bytes += examples[count].size();
  std::optional<Lesson> lesson = learn(examples.first(count), Fit::plausible);
  if (!lesson && count > 1) lesson = learn(examples.first(1), Fit::plausible);

  Learned learned;
  if (lesson) {
    learned.is_plausible = [format = *parse(lesson->format)](std::string_view input) {
      return !format.check(input);
    };
  }
  if (lesson && !is_vague(*lesson->survey)) {
    const std::string loose = write_format(*lesson->survey, Fit::loose);
    const std::string bare = write_format(*lesson->survey, Fit::bare);
    if (const auto format = parse(loose)) learned.outliners.push_back(outliner_of(*format));
    if (const auto format = parse(bare); format && bare != loose)
      learned.outliners.push_back(outliner_of(*format));
  }
  learned.outliners.emplace_back(outline_loosely);
  return learned;
}

}  // namespace refute
