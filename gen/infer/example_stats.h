// The examples' values, sorted into columns by a layout, with what was seen of each.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gen/format/model.h"
#include "gen/infer/line_shape.h"

namespace refute::inference {

struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

// The values of one role.
struct Column {
  std::vector<const Word*> cells;
  std::string name;
  format::Type type = format::Type::integer;
  Range range;  // of numbers, of reals times 10^decimals, or of lengths
  std::size_t decimals = 0;
  std::set<char> letters;
  std::set<std::string_view> members;  // of a set

  const Column* limit = nullptr;  // the scalar that is its length, or that it never exceeds
  bool stays_below = false;       // it never equals its limit either
  bool is_count = false;          // of rounds, elements, letters or vertices
  bool counts_queries = false;    // of records that name something else, of which one is enough

  std::int64_t operator[](std::size_t row) const { return *cells[row]->number; }
  bool is_index() const {
    return type == format::Type::integer && limit != nullptr && range.low == (stays_below ? 0 : 1);
  }
};

// Columns whose cells line up in rows.
struct Table {
  std::deque<Column> columns;
  std::vector<std::size_t> tests;  // of each row
  std::vector<std::size_t> runs;   // where each array or repeat starts, and where the last ends
};

struct LineStats {
  LineShape shape;
  Table head;  // without the tag
  Table array;
  Range elements;
  const Column* count = nullptr;
  std::deque<LineStats> choices;
};

struct SectionStats {
  Section section;
  Range rounds;
  Column* count = nullptr;
  std::deque<LineStats> lines;
};

// Deques keep the pointers between columns valid.
struct ExampleStats {
  ExampleStats(const Layout& layout, const Match& match);
  ExampleStats(const ExampleStats&) = delete;

  Extent tests = Extent::once;
  std::size_t test_count = 0;
  Range tests_per_example;
  std::string sentinel;
  std::deque<SectionStats> sections;
  std::vector<Column*> scalars;  // integers with one cell in each test, in order

  // Whether the examples are so many that what never happened in them is likely to be forbidden.
  bool is_large_sample = false;
};

// Finds the type, range and limit of each column. `scalars` are those read before the table.
void analyze_columns(Table& table, std::span<Column* const> scalars, bool repeats);

}  // namespace refute::inference
