#include "gen/infer/layout/repeated_lists.h"

#include <algorithm>

namespace refute::inference {
namespace {

constexpr std::size_t kLeastDifferentWords = 3;

std::vector<std::string_view> sorted_words(Lines lines) {
  std::vector<std::string_view> words;
  for (const Line line : lines) words.push_back(line[0].text);
  std::ranges::sort(words);
  return words;
}

// Each list whose second half repeats its first costs 1, unless chance explains so short a one.
double cost_of_lists(std::span<const Lines> lists) {
  double cost = 0;
  for (const Lines lines : lists) {
    if (std::ranges::any_of(lines, [](Line line) { return line.size() > 1; })) return 0;
    std::vector<std::string_view> first = sorted_words(lines.first(lines.size() / 2));
    if (first != sorted_words(lines.last(lines.size() / 2))) return 0;
    first.erase(std::ranges::unique(first).begin(), first.end());
    cost += first.size() >= kLeastDifferentWords ? 1 : 0;
  }
  return cost;
}

}  // namespace

double cost_of_repeated_lists(std::span<const Test> tests, std::size_t index,
                              const Section& section) {
  if (section.extent != Extent::counted || section.inner || section.count.offset != 0 ||
      section.count.scale * section.period != 2)
    return 0;
  std::vector<Lines> lists;
  for (const Test& test : tests) lists.push_back(test[index]);
  return cost_of_lists(lists);
}

double cost_of_repeated_lists(const Layout& layout, const Match& match) {
  if (layout.tests != Extent::counted || layout.sections.size() != 2 ||
      std::ranges::count(layout.sections, Extent::once, &Section::extent) != 2)
    return 0;
  std::vector<Lines> lists;
  for (std::size_t first = 0; const std::size_t tests : match.tests_per_example) {
    if (tests > 0) lists.emplace_back(match.tests[first][0].data(), 2 * tests);
    first += tests;
  }
  return cost_of_lists(lists);
}

}  // namespace refute::inference
