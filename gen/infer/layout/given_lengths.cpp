#include "gen/infer/layout/given_lengths.h"

#include <algorithm>

namespace refute::inference {
namespace {

constexpr std::size_t kFewPairs = 3;  // of a length and its word

bool gives_length(Line before, Line line) {
  return line.size() == 1 &&
         std::ranges::count(before, std::ssize(line[0].text), &Word::number) > 0;
}

}  // namespace

double cost_of_given_lengths(std::span<const Test> tests, std::size_t index,
                             const Section& section) {
  constexpr double kCostOfRoundsLikeTests = 0.2;
  if (section.extent < Extent::counted || section.inner) return 0;
  std::size_t lines = 0;
  std::size_t split_pairs = 0;
  std::size_t whole_pairs = 0;
  for (const Test& test : tests) {
    const Lines own = test[index];
    lines += own.size();
    for (std::size_t i = 1; i < own.size(); ++i) {
      if (!gives_length(own[i - 1], own[i])) continue;
      if (i % section.period != 0) ++whole_pairs;
      if (i % section.period == 0 && own[i][0].text.size() > 1) ++split_pairs;
    }
  }
  if (split_pairs >= kFewPairs && 3 * split_pairs >= lines) return static_cast<double>(split_pairs);
  return whole_pairs * section.period == lines ? kCostOfRoundsLikeTests : 0;
}

double cost_of_lengths_between(std::span<const Test> tests) {
  for (std::size_t i = 1; i < tests.size(); ++i) {
    const Lines before = tests[i - 1].back();
    const Lines first = tests[i].front();
    if (before.empty() || first.empty() || !gives_length(before.back(), first.front())) return 0;
  }
  return tests.size() > kFewPairs ? 1 : 0;
}

}  // namespace refute::inference
