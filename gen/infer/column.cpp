// Finds what one column holds, and which earlier number limits it.
#include <algorithm>

#include "gen/format/decimal.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {
namespace {

using format::Type;

constexpr std::size_t kMaxMembers = 12;
constexpr std::size_t kKeptMembers = 201;

// Nothing unless `measure` gives a 64-bit number for every cell.
std::optional<Range> range_by(const Column& column, auto measure) {
  std::optional<Range> range;
  for (const Word* cell : column.cells) {
    const std::optional<format::Wide> value = measure(*cell);
    if (!value || !format::kInt64.contains(*value)) return std::nullopt;
    const std::int64_t number = format::narrow(*value);
    range = range ? Range{std::min(range->low, number), std::max(range->high, number)}
                  : Range{number, number};
  }
  return range;
}

Column* find_length(const Column& column, const Table& table, std::span<Column* const> scalars) {
  for (auto scalar = scalars.rbegin(); scalar != scalars.rend(); ++scalar) {
    std::size_t row = 0;
    while (row < column.cells.size() &&
           std::ssize(column.cells[row]->text) == (**scalar)[table.tests[row]])
      ++row;
    if (row == column.cells.size()) return *scalar;
  }
  return nullptr;
}

void analyze_words(Column& column, Column* length) {
  column.type = Type::word;
  column.limit = length;
  if (length != nullptr) length->is_count = true;
  for (const Word* cell : column.cells) {
    column.letters.insert(cell->text.begin(), cell->text.end());
    if (column.members.size() < kKeptMembers) column.members.insert(cell->text);
  }
  if (length == nullptr && column.range.high > 1 && column.members.size() <= kMaxMembers &&
      column.cells.size() >= 4 * column.members.size() && !column.letters.contains('"')) {
    column.type = Type::set;
  }
}

void find_type(Column& column, const Table& table, std::span<Column* const> scalars) {
  const Range lengths =
      range_by(column, [](const Word& word) { return word.text.size(); }).value_or(Range());
  const auto integers = range_by(column, [](const Word& word) { return word.number; });
  Column* length = find_length(column, table, scalars);
  // A row of digits is a word if a number gives its length, and that is unlikely to be by chance.
  const bool is_accident = lengths.high < 3 || (lengths.high < 5 && column.cells.size() < 3);
  if (length != nullptr && (integers ? is_accident : lengths.high == 1)) length = nullptr;
  column.range = lengths;
  if (length != nullptr) return analyze_words(column, length);
  if (integers) {
    column.range = *integers;
    return;
  }
  const auto is_integer = [](const Word* word) { return format::is_integer(word->text); };
  if (std::ranges::all_of(column.cells, is_integer) && lengths.high < 1'000'000) {
    column.type = Type::big_integer;
    return;
  }
  for (const Word* cell : column.cells)
    column.decimals = std::max(column.decimals, format::count_decimals(cell->text));
  const auto reals = range_by(
      column, [&](const Word& word) { return format::parse_scaled(word.text, column.decimals); });
  if (!reals || column.decimals == 0 || column.decimals > format::kMaxDecimals)
    return analyze_words(column, nullptr);
  column.type = Type::real;
  column.range = *reals;
}

struct Closeness {
  double nearest = 0;  // the highest of value / scalar
  double mean = 0;
  double chances = 0;  // how often the scalar itself would have come up
  bool is_reached = false;
};

std::optional<Closeness> closeness(const Column& column, const Table& table, const Column& scalar) {
  Closeness found;
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    const std::int64_t top = scalar[table.tests[row]];
    if (column[row] > top) return std::nullopt;
    const double share = (static_cast<double>(column[row]) + 1) / (static_cast<double>(top) + 1);
    found.nearest = std::max(found.nearest, share);
    found.mean += share / static_cast<double>(column.cells.size());
    found.chances += 1 / (static_cast<double>(top) + 1);
    found.is_reached |= column[row] == top;
  }
  return found;
}

void find_limit(Column& column, const Table& table, std::span<Column* const> scalars) {
  if (column.type != Type::integer || column.range.low < 0 || column.range.low == column.range.high)
    return;
  Closeness best;
  Column* limit = nullptr;
  for (Column* scalar : scalars) {
    const std::optional<Closeness> found = closeness(column, table, *scalar);
    if (found && found->nearest > 0.7 && found->mean > best.mean)
      std::tie(best, limit) = std::pair(*found, scalar);
  }
  if (limit == nullptr) return;
  column.limit = limit;
  column.stays_below = !best.is_reached && (column.range.low == 0 || best.chances > 8);
  // A few positions in a long array need not include its first.
  if (column.range.low > 1 && (best.chances < 8 || column.range.low == 2)) column.range.low = 1;
}

// With u < v, u never reaches n and v is never the first vertex, yet both name vertices.
void align_indexes(Table& table) {
  for (Column& column : table.columns) {
    for (const Column& other : table.columns) {
      if (column.type != Type::integer || column.limit != other.limit || !other.is_index() ||
          column.is_index())
        continue;
      if (column.range.low < other.range.low || (other.stays_below && !column.stays_below))
        continue;
      column.range.low = other.range.low;
      column.stays_below = other.stays_below;
    }
  }
}

}  // namespace

void analyze_columns(Table& table, std::span<Column* const> scalars, bool repeats) {
  for (Column& column : table.columns) {
    find_type(column, table, scalars);
    if (repeats) find_limit(column, table, scalars);
  }
  align_indexes(table);
  for (Column* scalar : scalars) {
    const auto names_it = [&](const Column& column) {
      return column.limit == scalar && column.is_index();
    };
    // Two columns of indexes are edges or ranges. A single one may be any value with a given
    // maximum.
    if (std::ranges::count_if(table.columns, names_it) > 1) scalar->is_count = true;
  }
}

}  // namespace refute::inference
