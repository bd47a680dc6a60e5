// Finds which earlier number limits a column, as n does a vertex.
#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/columns/example_stats.h"

namespace refute::inference {
namespace {

using format::Type;

// With fewer cells than this, a column need not come near to its limit.
constexpr std::size_t kFewCells = 40;

struct Closeness {
  double nearest = 0;  // the highest of value / scalar
  double mean = 0;
  double chances = 0;  // how often the scalar itself would have come up
  bool is_reached = false;
};

std::optional<Closeness> closeness(const Column& column, const Table& table, const Column& scalar) {
  if (column.type != Type::integer || column.range.low < 0) return std::nullopt;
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

// Values from 1 to 3 reach n whenever n is 3, but they do not grow with it.
bool stops_early(const Column& column, const Table& table, const Column& scalar, bool is_reached) {
  constexpr int kManyCells = 20;
  const std::int64_t high = column.range.high;
  if (column.count_of(high) < kManyCells) return false;
  double expected_above = 0;
  for (const std::size_t test : table.tests) {
    const std::int64_t top = scalar[test] - (column.range.low == 0 || !is_reached ? 1 : 0);
    if (top > high) expected_above += 1 - static_cast<double>(high) / static_cast<double>(top);
  }
  return high <= scalar.range.high / 3 || expected_above >= 5 * kManyCells;
}

void set_limit(Column& column, const Column& limit, const Closeness& found) {
  column.limit = &limit;
  column.stays_below = !found.is_reached && (column.range.low == 0 || found.chances > 8);
  // A few positions in a long array need not include its first.
  if (column.range.low > 1 && found.chances < 8) column.range.low = 1;
}

void find_limit(Column& column, const Table& table, std::span<Column* const> scalars) {
  if (column.range.low == column.range.high) return;
  Closeness best;
  const Column* limit = nullptr;
  for (const Column* scalar : scalars) {
    std::optional<Closeness> found = closeness(column, table, *scalar);
    if (!found || found->nearest <= 0.7) continue;
    if (stops_early(column, table, *scalar, found->is_reached)) {
      if (scalar->range.low < column.range.high) column.never_above.push_back(scalar);
      continue;
    }
    // In a few small examples, the vertices are often below the number of edges or queries too.
    const bool counts_records =
        (scalar == table.count && table.columns.size() > 1) || scalar == table.query_count;
    if (counts_records && column.cells.size() < kFewCells) found->mean /= 4;
    if (found->mean > best.mean) std::tie(best, limit) = std::pair(*found, scalar);
  }
  if (limit != nullptr) set_limit(column, *limit, best);
}

// If the number of a few records were also the limit of their values, some value would reach it.
void untie_from_own_count(Table& table) {
  const auto is_tied = [&](const Column& column) {
    return column.type == Type::integer && column.limit != nullptr && column.limit == table.count;
  };
  const auto comes_near = [&](const Column& column) {
    if (!is_tied(column)) return false;
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
      if (column[row] + 1 >= (*column.limit)[table.tests[row]]) return true;
    }
    return false;
  };
  if (table.columns.size() < 2 || table.tests.size() >= kFewCells ||
      std::ranges::any_of(table.columns, comes_near))
    return;
  for (Column& column : table.columns) {
    if (!is_tied(column)) continue;
    column.limit = nullptr;
    column.stays_below = false;
  }
}

// In a few examples, or with u < v, one end of the edges or ranges may stay far below n.
void pair_up(Table& table) {
  const auto has_partner = [&](std::size_t i) {
    const Column* limit = table.columns[i].limit;
    return std::ranges::count(table.columns, limit, &Column::limit) > 1;
  };
  for (std::size_t i = 1; i < table.columns.size(); ++i) {
    const Column* limit = table.columns[i].limit;
    Column& before = table.columns[i - 1];
    if (table.columns[i].type != Type::integer || limit == nullptr || limit == table.count ||
        has_partner(i) || (before.limit != nullptr && before.limit != table.count) ||
        before.type != Type::integer)
      continue;
    const bool is_lower_end = compare(before, table.columns[i]).above == 0 &&
                              std::ranges::count(before.never_above, limit) > 0;
    const std::optional<Closeness> found = closeness(before, table, *limit);
    if (!found || (before.cells.size() >= kFewCells && !is_lower_end)) continue;
    set_limit(before, *limit, *found);
    before.never_above.clear();
  }
}

// With u < v and vertices from 0, a few values of v look like positions from 1.
bool is_upper_end_from_zero(const Column& column, const Column& lower, const Table& table) {
  return column.is_index() && lower.stays_below && column.cells.size() < kFewCells &&
         compare(lower, column).relation(true) == "<" &&
         !closeness(column, table, *column.limit)->is_reached;
}

// With u < v, u never reaches n and v is never the first vertex, yet both name vertices.
void align_indexes(Table& table) {
  for (Column& column : table.columns) {
    if (column.type == Type::integer && column.limit != nullptr && column.range.low == 2 &&
        std::ranges::count(table.columns, column.limit, &Column::limit) > 1)
      column.range.low = 1;
  }
  for (Column& column : table.columns) {
    for (const Column& other : table.columns) {
      if (column.type != Type::integer || column.limit != other.limit || !other.is_index() ||
          (column.is_index() && !is_upper_end_from_zero(column, other, table)))
        continue;
      if (column.range.low < other.range.low ||
          (other.stays_below && !column.stays_below && !column.is_index()))
        continue;
      // A start and a length, such as 0..n-1 and 1..n, keep their own ranges.
      const bool is_length = column.range.low > other.range.low &&
                             column.cells.size() >= kFewCells && compare(column, other).below > 0;
      if (is_length) continue;
      column.range.low = other.range.low;
      column.stays_below = other.stays_below;
    }
  }
}

}  // namespace

void find_limits(Table& table, std::span<Column* const> scalars) {
  for (Column& column : table.columns) find_limit(column, table, scalars);
  untie_from_own_count(table);
  pair_up(table);
  align_indexes(table);
  find_trees(table, scalars);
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
