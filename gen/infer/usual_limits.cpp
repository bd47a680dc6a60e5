#include "gen/infer/usual_limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace refute::inference {
namespace {

using format::Wide;

constexpr std::size_t kMostArrayColumns = 4;

// The values of one role in a repeat or an array.
struct ArrayColumn {
  const Column* column;
  const Table* table;
};

// The count of the rows, if they are the rounds of one loop that is not inside another.
const Column* outer_count_of(const ExampleStats& stats, const Table& table) {
  for (const SectionStats& part : stats.sections) {
    for (const LineStats& line : part.lines) {
      if (&line.head == &table) return part.count;
      if (&line.array == &table && part.section.extent == Extent::once) return line.count;
    }
  }
  return nullptr;
}

// Only those in the sections before the table's own, because a summary then covers all values.
std::vector<ArrayColumn> arrays_before(const ExampleStats& stats, const Table& table) {
  std::vector<ArrayColumn> arrays;
  const auto add = [&](const Table& earlier) {
    for (const Column& column : earlier.columns) {
      if (column.type == format::Type::integer && !column.cells.empty())
        arrays.push_back({&column, &earlier});
    }
  };
  const auto holds_table = [&](const LineStats& line) {
    const auto is_its = [&](const LineStats& kind) {
      return &kind.head == &table || &kind.array == &table;
    };
    return is_its(line) || std::ranges::any_of(line.choices, is_its);
  };
  for (const SectionStats& part : stats.sections) {
    if (std::ranges::any_of(part.lines, holds_table)) break;
    for (const LineStats& line : part.lines) {
      if (part.section.extent != Extent::once) add(line.head);
      add(line.array);
    }
  }
  if (arrays.size() > kMostArrayColumns)
    arrays.erase(arrays.begin(), arrays.end() - kMostArrayColumns);
  return arrays;
}

// Nothing if it does not fit 64 bits in some test, because formats refuse such an input.
std::optional<Term> summary_of(const ExampleStats& stats, ArrayColumn array, const Table& table,
                               std::string_view name, Wide (*combine)(Wide, Wide)) {
  std::vector<std::optional<Wide>> in_test(stats.test_count);
  for (std::size_t row = 0; row < array.column->cells.size(); ++row) {
    std::optional<Wide>& so_far = in_test[array.table->tests[row]];
    so_far = so_far ? combine(*so_far, (*array.column)[row]) : (*array.column)[row];
    if (!format::kInt64.contains(*so_far)) return std::nullopt;
  }
  return Term{fmt::format("({} {})", name, array.column->name),
              [in_test, &table](std::size_t row) { return in_test[table.tests[row]].value_or(0); }};
}

void add_limits_from_array(const ExampleStats& stats, ArrayColumn array, const Table& table,
                           std::vector<Term>& limits) {
  const Column* count = outer_count_of(stats, table);
  if (count != nullptr && count == outer_count_of(stats, *array.table) &&
      table.tests == array.table->tests)
    limits.push_back(term_of(*array.column));
  // Positions follow their count, so their summaries would only repeat it.
  if (array.column->is_index()) return;
  for (const std::optional<Term>&summary :
       {summary_of(stats, array, table, "min", [](Wide a, Wide b) { return std::min(a, b); }),
        summary_of(stats, array, table, "max", [](Wide a, Wide b) { return std::max(a, b); }),
        summary_of(stats, array, table, "sum", [](Wide a, Wide b) { return a + b; })}) {
    if (summary) limits.push_back(*summary);
  }
}

void add_limits_from_sides(const Column& height, const Column& width, const Table& table,
                           std::vector<Term>& limits) {
  const auto sides = [&](std::size_t row) {
    return std::pair(height[table.tests[row]], width[table.tests[row]]);
  };
  limits.push_back(
      {fmt::format("max({}, {})", height.operand(), width.operand()),
       [sides](std::size_t row) { return std::max(sides(row).first, sides(row).second); }});
  limits.push_back({height.operand() + "*" + width.operand(), [sides](std::size_t row) {
                      return format::times(sides(row).first, sides(row).second);
                    }});
}

}  // namespace

std::vector<Term> usual_limits(const ExampleStats& stats, const Column& column,
                               const Table& table) {
  std::vector<Term> limits;
  if (!stats.is_large_sample || column.type != format::Type::integer || column.is_count ||
      column.limit != nullptr)
    return limits;
  const std::span<Column* const> scalars = stats.scalars_before(column, table);
  const bool is_scalar = std::ranges::count(stats.scalars, &column) > 0;
  if (is_scalar && scalars.size() >= 2 && scalars[0]->is_count && scalars[1]->is_count)
    add_limits_from_sides(*scalars[0], *scalars[1], table, limits);
  for (const ArrayColumn array : arrays_before(stats, table))
    add_limits_from_array(stats, array, table, limits);
  return limits;
}

}  // namespace refute::inference
