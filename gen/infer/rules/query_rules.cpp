#include "gen/infer/rules/query_rules.h"

#include <fmt/format.h>

#include <optional>
#include <unordered_map>

#include "gen/infer/columns/comparisons.h"

namespace refute::inference {
namespace {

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

// How a column of one kind of line uses the values that earlier lines of another kind gave.
struct Uses {
  std::size_t of_unknown = 0;  // values that no earlier line gave
  std::size_t of_used_up = 0;  // values that were already used as often as they were given
};

Uses count_uses(const LineStats& choice, std::size_t kind, const Column& used, std::size_t giver,
                const Column& given, Rows rows) {
  Uses uses;
  std::size_t used_row = 0;
  std::size_t given_row = 0;
  for (const std::vector<std::size_t>& kinds : choice.kinds_in_test) {
    std::unordered_map<std::string_view, std::int64_t> left;
    for (const std::size_t next : kinds) {
      if (next == giver) ++left[given.cells[given_row++]->text];
      if (next != kind) continue;
      const std::size_t row =
          rows == Rows::own ? used_row : unrelated_row(used_row, used.cells.size());
      ++used_row;
      const auto found = left.find(used.cells[row]->text);
      uses.of_unknown += found == left.end();
      uses.of_used_up += found != left.end() && --found->second < 0;
    }
  }
  return uses;
}

// "Remove only a value that is there", or "ask only about one that was added".
Clauses uses_given_values(const LineStats& choice, std::size_t kind, const Column& used,
                          std::size_t giver, const Column& given) {
  if (giver == kind || !used.can_be_looked_up_in(given)) return {};
  const Uses uses = count_uses(choice, kind, used, giver, given, Rows::own);
  if (uses.of_unknown > 0 ||
      count_uses(choice, kind, used, giver, given, Rows::unrelated).of_unknown < kExpectedBreaks)
    return {};
  return {fmt::format("(count {} in {}) >= {}", used.name, given.name,
                      uses.of_used_up > 0 ? "1" : fmt::format("(count {0} in {0})", used.name))};
}

}  // namespace

Clauses counts_of_kinds(const ExampleStats& stats, const LineStats& choice) {
  Clauses clauses;
  for (const LineStats& kind : choice.choices) {
    std::vector<std::int64_t> in_test(stats.test_count);
    for (const std::size_t test : kind.head.tests) ++in_test[test];
    const auto [least, most] = std::ranges::minmax(in_test);
    const auto stated = std::ranges::find_if(stats.scalars, [&](const Column* scalar) {
      return std::ranges::equal(scalar->cells, in_test, {}, &Word::number);
    });
    if (stated != stats.scalars.end() && least < most && stats.test_count >= kFewComparisons) {
      clauses.push_back(write_count_of(kind) + " = " + (*stated)->operand());
    } else if (stats.is_large_sample && least > 0) {
      clauses.push_back(write_count_of(kind) + " >= 1");
    }
  }
  return clauses;
}

Clauses preconditions(const ExampleStats& stats, const LineStats& choice, std::size_t kind) {
  if (!stats.is_large_sample) return {};
  const double share =
      static_cast<double>(choice.choices[kind].rows.all) / static_cast<double>(choice.rows.all);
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

Clauses references_to_earlier_queries(const LineStats& choice, std::size_t kind) {
  Clauses clauses;
  for (std::size_t counted = 0; counted < choice.choices.size(); ++counted) {
    const std::vector<std::int64_t> counts = counts_before(choice, kind, counted);
    for (const Column& column : choice.choices[kind].head.columns) {
      if (column.type == format::Type::integer && column.range.low >= 0 &&
          stays_within(column, counts))
        clauses.push_back(column.name + " <= " + write_count_of(choice.choices[counted]));
      for (const Column& given : choice.choices[counted].head.columns)
        append(clauses, uses_given_values(choice, kind, column, counted, given));
    }
  }
  return clauses;
}

}  // namespace refute::inference
