#include "gen/infer/query_rules.h"

#include <fmt/format.h>

#include <optional>

namespace refute::inference {
namespace {

// A precondition is believed if so many lines would have broken it by chance.
constexpr double kExpectedBreaks = 12;

std::string write_count_of(const LineStats& kind) {
  return fmt::format("(count {})", write_fixed(kind.shape.tag));
}

// The rounds before which no more lines of kind `more` had come than of kind `fewer`. Nothing if a
// line of `kind` is among them.
std::optional<std::size_t> forbidden_rounds(const LineStats& choice, std::size_t kind,
                                            std::size_t more, std::optional<std::size_t> fewer) {
  std::size_t rounds = 0;
  for (const std::vector<std::size_t>& kinds : choice.kinds_in_test) {
    std::int64_t surplus = 0;
    for (const std::size_t next : kinds) {
      if (surplus <= 0 && next == kind) return std::nullopt;
      rounds += surplus <= 0;
      surplus += next == more ? 1 : next == fewer ? -1 : 0;
      if (surplus < 0) return std::nullopt;
    }
  }
  return rounds;
}

}  // namespace

Clauses kinds_in_every_test(const ExampleStats& stats, const LineStats& choice) {
  Clauses clauses;
  for (const LineStats& kind : choice.choices) {
    const std::vector<std::size_t>& tests = kind.head.tests;
    if (stats.is_large_sample && std::set(tests.begin(), tests.end()).size() == stats.test_count)
      clauses.push_back(write_count_of(kind) + " >= 1");
  }
  return clauses;
}

Clauses preconditions(const ExampleStats& stats, const LineStats& choice, std::size_t kind) {
  if (!stats.is_large_sample) return {};
  const double share =
      static_cast<double>(choice.choices[kind].rows) / static_cast<double>(choice.rows);
  // The rule that forbids the most rounds implies the others.
  Clauses best;
  std::size_t most_rounds = 0;
  const auto consider = [&](std::size_t more, std::optional<std::size_t> fewer) {
    const std::size_t rounds = forbidden_rounds(choice, kind, more, fewer).value_or(0);
    if (rounds <= most_rounds || share * static_cast<double>(rounds) < kExpectedBreaks) return;
    most_rounds = rounds;
    const std::string count = write_count_of(choice.choices[more]);
    best = {fewer ? write_count_of(choice.choices[*fewer]) + " < " + count : count + " >= 1"};
  };
  for (std::size_t more = 0; more < choice.choices.size(); ++more) {
    consider(more, std::nullopt);
    for (std::size_t fewer = 0; fewer < choice.choices.size(); ++fewer) {
      if (fewer != more) consider(more, fewer);
    }
  }
  return best;
}

}  // namespace refute::inference
