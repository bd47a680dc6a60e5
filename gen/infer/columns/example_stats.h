// The examples' values, sorted into columns by a layout, with what was seen of each.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "gen/format/model.h"
#include "gen/infer/layout/line_shape.h"

namespace refute::inference {

struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

// A number within a word, or a run of its letters.
struct WordPart {
  std::string before;      // the text between it and the part before
  std::string after;       // the text after the last part
  Range range;             // of the number, or of the run's length
  std::size_t digits = 0;  // if it always has that many
  std::set<char> letters;  // none for a number
  std::string_view example;
};

// The values of one role.
struct Column {
  std::vector<const Word*> cells;
  std::string name;
  format::Type type = format::Type::integer;
  Range range;  // of numbers, of reals times 10^decimals, or of lengths
  std::size_t decimals = 0;
  std::set<char> letters;
  std::set<std::string> members;  // of a set, or else the first few different words

  std::vector<WordPart> parts;  // of a word such as 12:05

  const Column* limit = nullptr;  // the scalar that is its length, or that it never exceeds
  bool stays_below = false;       // it never equals its limit either
  std::int64_t length_scale = 1;  // a word has `length_scale * limit + length_offset` letters
  std::int64_t length_offset = 0;
  std::vector<const Column*> never_above;  // scalars that are only sometimes below its own limit
  bool is_parent = false;                  // It gives the parents in a tree, in no order.
  bool is_count = false;                   // of rounds, elements, letters or vertices
  bool counts_queries = false;  // of records that name something else, of which one is enough

  // An integer's value, or a word's length.
  std::int64_t operator[](std::size_t row) const {
    return type == format::Type::word ? std::ssize(cells[row]->text) : *cells[row]->number;
  }
  // How a rule names that number.
  std::string operand() const { return type == format::Type::word ? "|" + name + "|" : name; }
  std::ptrdiff_t count_of(std::int64_t number) const {
    return std::ranges::count_if(cells, [&](const Word* cell) { return cell->number == number; });
  }
  // A word whose length is its own, and which is no symbol and no time or date.
  bool is_free_word() const {
    return type == format::Type::word && limit == nullptr && range.high > 1 && parts.empty();
  }
  bool can_be_looked_up() const {
    return type != format::Type::real && parts.empty() && !cells.empty();
  }
  bool can_be_looked_up_in(const Column& list) const {
    return can_be_looked_up() && list.can_be_looked_up() &&
           (type == format::Type::integer) == (list.type == format::Type::integer);
  }
  bool is_index() const {
    return type == format::Type::integer && limit != nullptr && range.low == (stays_below ? 0 : 1);
  }
};

// Columns whose cells line up in rows.
struct Table {
  std::deque<Column> columns;
  const Column* count = nullptr;        // of the rows in a run, if a scalar gives it
  const Column* query_count = nullptr;  // if the rows are the queries of one kind
  Table* opener = nullptr;  // the single values of the line that opens the round of each row
  // Of an array or an inner repeat: the single values that come before it in the same round.
  std::vector<const Table*> heads;
  std::vector<std::size_t> tests;  // of each row
  std::vector<std::size_t> runs;   // where each array or repeat starts, and where the last ends
};

// The values of one role in a repeat or an array.
struct ListedColumn {
  const Column* column;
  const Table* table;
};

struct RowCount {
  std::size_t all = 0;
  std::size_t after_blank_lines = 0;
};

enum class Where { in_each_round, in_first_round };

struct LineStats {
  LineShape shape;
  Table head;  // without the tag
  Table array;
  Table last;  // the value after the array, if there is one
  Range elements;
  const Column* count = nullptr;
  const Column* factor = nullptr;  // of the count, if that is a product
  RowCount rows;
  RowCount first_rows;  // those of a first round
  bool is_in_inner_repeat = false;
  std::deque<LineStats> choices;
  std::vector<std::vector<std::size_t>> kinds_in_test;  // which of those each round is
};

struct SectionStats {
  Section section;
  Range rounds;
  Column* count = nullptr;
  const Column* second_count = nullptr;  // the k of `m*k`
  const Column* inner_count = nullptr;   // of the second line, if that repeats in each round
  std::deque<LineStats> lines;
  // Of a board: its side as if each test stated it. The column's name is that number.
  Word side_word;
  std::optional<Column> side;
};

// Deques keep the pointers between columns valid.
struct ExampleStats {
  ExampleStats(const Layout& layout, const Match& match);
  ExampleStats(const ExampleStats&) = delete;

  // The scalars that are read before this column of the table. None if it has no cells.
  std::span<Column* const> scalars_before(const Column& column, const Table& table) const;

  // The latest few in the sections before the table's own, where a summary covers all values.
  std::vector<ListedColumn> lists_before(const Table& table) const;

  // Whether a blank line always came before this one, and seems to be a part of the layout.
  bool needs_blank_line_before(const LineStats& line, Where where) const;

  bool has_empty_column = false;  // Nothing is known of its values, so no format can be written.
  bool keeps_all_blank_lines = false;  // also those of one sample, as a validator may ask
  Structure structure = Structure::guessed;
  Extent tests = Extent::once;
  std::size_t example_count = 0;
  std::size_t test_count = 0;
  Range tests_per_example;
  std::string sentinel;
  std::deque<SectionStats> sections;
  std::vector<Column*> scalars;  // integers and free words with one cell in each test, in order

  // Whether the examples are so many that what never happened in them is likely to be forbidden.
  bool is_large_sample = false;
};

// `scalars` are those that are read before the table.
void find_types(Table& table, std::span<Column* const> scalars, Structure structure);
void find_limits(Table& table, std::span<Column* const> scalars);
void find_trees(Table& table, std::span<Column* const> scalars);  // a part of find_limits

}  // namespace refute::inference
