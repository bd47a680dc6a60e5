// The grid that one section holds in each test.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gen/infer/columns/example_stats.h"

namespace refute::inference {

// One cell of one test. Rows and columns count from 1.
struct Cell {
  std::size_t test = 0;
  std::int64_t row = 0;
  std::int64_t column = 0;
  std::int64_t content = 0;
};

class Grids {
 public:
  // Nothing unless the section is a board, or scalars count its rows and its columns.
  static std::optional<Grids> of(const SectionStats& part);

  bool is_word() const { return cells.type == format::Type::word; }
  std::int64_t at(std::size_t test, std::int64_t row, std::int64_t column) const;
  // A content, as a format writes it.
  std::string spell(std::int64_t content) const;

  void for_each_cell(auto visit) const {
    for (std::size_t test = 0; test < height.cells.size(); ++test) {
      for (std::int64_t row = 1; row <= height[test]; ++row) {
        for (std::int64_t column = 1; column <= width[test]; ++column)
          visit(Cell{test, row, column, at(test, row, column)});
      }
    }
  }

  const Column& cells;  // or the rows, if they are words
  const Column& height;
  const Column& width;

 private:
  Grids(const Column& values, const Column& rows, const Column& columns);

  std::vector<std::size_t> starts_;  // of each test, in `cells`
};

}  // namespace refute::inference
