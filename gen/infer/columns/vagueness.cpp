#include "gen/infer/columns/vagueness.h"

#include <array>

namespace refute::inference {
namespace {

constexpr std::size_t kWeightOfOpenEnd = 3;

// Of the kinds of a `one of`, only the worst counts.
std::size_t sum_over_lines(const ExampleStats& stats, auto measure) {
  std::size_t sum = 0;
  for (const SectionStats& part : stats.sections) {
    for (const LineStats& line : part.lines) {
      std::size_t worst = measure(line);
      for (const LineStats& choice : line.choices) worst = std::max(worst, measure(choice));
      sum += worst;
    }
  }
  return sum;
}

std::size_t tables_with_free_words(const LineStats& line) {
  const auto has_any_length = [](const Column& column) {
    return column.type == format::Type::word && column.limit == nullptr && column.range.high > 1;
  };
  return std::ranges::count_if(std::array{&line.head, &line.array}, [&](const Table* table) {
    return std::ranges::any_of(table->columns, has_any_length);
  });
}

}  // namespace

std::size_t count_open_ends(const ExampleStats& stats) {
  const auto is_open = [](const SectionStats& part) {
    return part.section.extent == Extent::to_end;
  };
  return (stats.tests == Extent::to_end ? 1 : 0) + std::ranges::count_if(stats.sections, is_open) +
         sum_over_lines(stats, [](const LineStats& line) -> std::size_t {
           return line.shape.tail == Tail::open ? 1 : 0;
         });
}

std::size_t vagueness(const ExampleStats& stats) {
  return kWeightOfOpenEnd * count_open_ends(stats) + sum_over_lines(stats, tables_with_free_words);
}

}  // namespace refute::inference
