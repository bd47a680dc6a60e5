#include "gen/infer/rules/differences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "gen/infer/columns/comparisons.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

// Whether two points were never equal, although they were often neighbours.
bool points_avoid_each_other(const std::array<Term, 4>& coordinates, std::size_t rows) {
  std::size_t beside_in_row = 0;
  std::size_t beside_in_column = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const Wide across = coordinates[0].in_row(row) - coordinates[2].in_row(row);
    const Wide down = coordinates[1].in_row(row) - coordinates[3].in_row(row);
    if (across == 0 && down == 0) return false;
    beside_in_row += across == 0 && (down == 1 || down == -1);
    beside_in_column += down == 0 && (across == 1 || across == -1);
  }
  return std::min(beside_in_row, beside_in_column) >= kFewComparisons / 2;
}

bool differ_in_one_letter(std::string_view a, std::string_view b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  return a.size() == b.size() && in_a != a.end() && std::equal(in_a + 1, a.end(), in_b + 1);
}

// The rule that the `count` columns from `first` on are never all `least`, or nothing.
Clauses never_all(const Table& table, std::size_t first, std::size_t count, std::int64_t least) {
  constexpr double kExpectedRows = 2;
  const auto columns = table.columns | std::views::drop(first) | std::views::take(count);
  const std::size_t rows = table.tests.size();
  auto expected = static_cast<double>(rows);
  Clauses terms;
  for (const Column& column : columns) {
    if (column.type != Type::integer || (least == 1 && !column.is_index())) return {};
    expected *= static_cast<double>(column.count_of(least)) / static_cast<double>(rows);
    terms.push_back(column.range.low < 0 ? "|" + column.name + "|" : column.name);
  }
  for (std::size_t row = 0; row < rows && expected >= kExpectedRows; ++row) {
    if (std::ranges::all_of(columns, [&](const Column& column) { return column[row] == least; }))
      return {};
  }
  // Two numbers that always differ have a rule already.
  if (expected < kExpectedRows || compare(columns.front(), columns.back()).equal == 0) return {};
  return {fmt::format("{} > {}", fmt::join(terms, "+"), least * std::ssize(terms))};
}

bool are_coprime(const Column& a, const Column& b) {
  constexpr std::size_t kRefusedRows = 10;
  if (a.type != Type::integer || b.type != Type::integer || a.range.low < 0 || b.range.low < 0)
    return false;
  const std::size_t rows = a.cells.size();
  std::size_t refused = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    if (std::gcd(a[row], b[row]) != 1) return false;
    const std::int64_t other = b[unrelated_row(row, rows)];
    // A prime shares no divisor with the numbers below it anyway.
    refused += std::gcd(a[row], other) % 2 == 0 && a[row] > 2 && other > 2;
  }
  return refused >= kRefusedRows;
}

}  // namespace

bool avoid_each_other(const Column& column, const Term& other) {
  Comparisons compared;
  std::size_t equal_across = 0;
  for (std::size_t row = 0; row < column.cells.size() && compared.equal == 0; ++row) {
    const std::int64_t value = format::narrow(other.in_row(row));
    compared.add(column[row], value);
    equal_across += column[unrelated_row(row, column.cells.size())] == value;
  }
  return compared.equal == 0 && compared.below > 0 && compared.above > 0 &&
         std::max(compared.adjacent, 2 * equal_across) >= 2 * kFewComparisons;
}

Clauses different_points(const Column& column, std::span<const Term> earlier) {
  Clauses clauses;
  for (std::size_t i = 0; i + 2 < earlier.size(); ++i) {
    if (earlier[i].is_count || earlier[i + 1].is_count ||
        !points_avoid_each_other({earlier[i], earlier[i + 1], earlier.back(), term_of(column)},
                                 column.cells.size()))
      continue;
    clauses.push_back(fmt::format("|{} - {}| + |{} - {}| > 0", earlier[i].text, earlier.back().text,
                                  earlier[i + 1].text, column.operand()));
  }
  return clauses;
}

Clauses different_words(const Column& left, const Column& right) {
  const auto is_word = [](const Column& column) {
    return column.type == Type::word || column.type == Type::set;
  };
  if (!is_word(left) || !is_word(right) || !left.parts.empty() || !right.parts.empty()) return {};
  const std::size_t rows = left.cells.size();
  std::unordered_map<std::string_view, std::size_t> on_left;
  for (const Word* cell : left.cells) ++on_left[cell->text];
  std::size_t equal_across = 0;  // of all pairs of rows
  std::size_t nearly_equal = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view word = right.cells[row]->text;
    if (left.cells[row]->text == word) return {};
    equal_across += on_left[word];
    nearly_equal += word.size() > 1 && differ_in_one_letter(left.cells[row]->text, word);
  }
  if (equal_across < kFewComparisons * rows && nearly_equal < 2 * kFewComparisons) return {};
  return {left.name + " != " + right.name};
}

Clauses never_all_least(const Table& table) {
  Clauses clauses;
  const std::size_t width = table.columns.size();
  for (std::size_t first = 0; first + 1 < width; ++first) {
    for (const int least : {0, 1}) append(clauses, never_all(table, first, 2, least));
  }
  return clauses.empty() && width > 2 ? never_all(table, 0, width, 0) : clauses;
}

Clauses coprime_pairs(const Table& table) {
  Clauses clauses;
  for (std::size_t i = 1; i < table.columns.size(); ++i) {
    const Column& before = table.columns[i - 1];
    if (are_coprime(before, table.columns[i]))
      clauses.push_back(fmt::format("gcd({}, {}) = 1", before.name, table.columns[i].name));
  }
  return clauses;
}

}  // namespace refute::inference
