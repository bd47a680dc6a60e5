// What the finders of rules share.
#pragma once

#include <cstdint>
#include <string>

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/columns/term.h"
#include "gen/random.h"

namespace refute::inference {

// With fewer comparisons than this, an order or a relation may hold by chance.
constexpr std::size_t kFewComparisons = 6;
// A rule that always held is believed if chance would have broken it so many times.
constexpr std::size_t kExpectedBreaks = 12;

// Such as 300 and 1e9.
inline bool is_round(format::Wide number) {
  while (number > 0 && number % 10 == 0) number /= 10;
  return number < 10;
}

// Such as 999999, which is the limit on a number of digits.
inline bool is_all_nines(std::int64_t number) {
  return std::to_string(number).find_first_not_of('9') == std::string::npos;
}

// A rule that always held is believed if it would often fail with the values of unrelated rows.
enum class Rows { own, unrelated };

inline std::size_t unrelated_row(std::size_t row, std::size_t rows) { return scramble(row) % rows; }

bool every_run(const Table& table, auto holds) {
  for (std::size_t run = 0; run + 1 < table.runs.size(); ++run) {
    if (table.runs[run] < table.runs[run + 1] && !holds(table.runs[run], table.runs[run + 1]))
      return false;
  }
  return true;
}

// Whether no value exceeds `offset` plus the number of values before it in its run.
inline bool stays_within_position(const Column& column, const Table& table, std::int64_t offset) {
  return every_run(table, [&](std::size_t begin, std::size_t end) {
    std::size_t row = begin;
    while (row < end && column[row] <= static_cast<std::int64_t>(row - begin) + offset) ++row;
    return row == end;
  });
}

// Counts the results of comparing pairs of numbers.
struct Comparisons {
  std::size_t below = 0;
  std::size_t equal = 0;
  std::size_t above = 0;
  std::size_t adjacent = 0;

  void add(format::Wide left, format::Wide right) {
    ++(left < right ? below : left == right ? equal : above);
    if (left - right == 1 || right - left == 1) ++adjacent;
  }
  std::size_t count() const { return below + equal + above; }

  // Empty if the left side was sometimes smaller and sometimes larger.
  std::string relation(bool may_be_strict) const {
    if (below > 0 && above > 0) return "";
    return std::string(below > 0   ? "<"
                       : above > 0 ? ">"
                                   : "") +
           (equal == 0 && may_be_strict ? "" : "=");
  }
};

inline Comparisons compare(const Term& left, const Term& right, std::size_t rows) {
  Comparisons compared;
  for (std::size_t row = 0; row < rows; ++row) compared.add(left.in_row(row), right.in_row(row));
  return compared;
}

inline Comparisons compare(const Column& left, const Column& right) {
  return compare(term_of(left), term_of(right), left.cells.size());
}

}  // namespace refute::inference
