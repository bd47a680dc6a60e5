#include "gen/infer/query_rules.h"

#include <fmt/format.h>

#include <optional>

#include "gen/infer/comparisons.h"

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

// For each line of `kind`, how many lines of kind `counted` came before it in its test.
std::vector<std::int64_t> counts_before(const LineStats& choice, std::size_t kind,
                                        std::size_t counted) {
  std::vector<std::int64_t> counts;
  for (const std::vector<std::size_t>& kinds : choice.kinds_in_test) {
    std::int64_t so_far = 0;
    for (const std::size_t next : kinds) {
      if (next == kind) counts.push_back(so_far);
      so_far += next == counted;
    }
  }
  return counts;
}

// Whether the column never exceeded the counts, although it often would in the order of chance.
bool stays_within(const Column& column, std::span<const std::int64_t> counts) {
  std::set<std::int64_t> reached;
  double breaks = 0;
  for (std::size_t row = 0; row < counts.size(); ++row) {
    if (column[row] > counts[row]) return false;
    if (column[row] == counts[row]) reached.insert(counts[row]);
    breaks += column[unrelated_row(row, counts.size())] > counts[row];
  }
  return breaks >= kExpectedBreaks && reached.size() >= kFewComparisons / 2;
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

Clauses numbers_of_earlier_queries(const LineStats& choice, std::size_t kind) {
  Clauses clauses;
  for (std::size_t counted = 0; counted < choice.choices.size(); ++counted) {
    const std::vector<std::int64_t> counts = counts_before(choice, kind, counted);
    for (const Column& column : choice.choices[kind].head.columns) {
      if (column.type == format::Type::integer && column.range.low >= 0 &&
          stays_within(column, counts))
        clauses.push_back(column.name + " <= " + write_count_of(choice.choices[counted]));
    }
  }
  return clauses;
}

}  // namespace refute::inference
