#pragma once

#include <functional>
#include <string>

#include "gen/infer/columns/example_stats.h"

namespace refute::inference {

// A number in each row, and how a rule spells it.
struct Term {
  std::string text;
  std::function<format::Wide(std::size_t row)> in_row;
  bool is_in_same_row = true;
  bool is_count = false;
};

inline Term term_of(const Column& column) {
  return {column.operand(), [&column](std::size_t row) { return column[row]; }, true,
          column.is_count};
}

// The scalar of each row's test.
inline Term in_rows_of(const Table& table, const Column& scalar) {
  return {scalar.operand(), [&](std::size_t row) { return scalar[table.tests[row]]; }, false,
          scalar.is_count};
}

}  // namespace refute::inference
