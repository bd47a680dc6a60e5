#include "gen/infer/rules/usual_limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace refute::inference {
namespace {

using format::Wide;

Wide smaller(Wide a, Wide b) { return std::min(a, b); }
Wide larger(Wide a, Wide b) { return std::max(a, b); }

// The count of the rows, if they are the rounds of one loop that is not inside another.
const Column* outer_count_of(const ExampleStats& stats, const Table& table) {
  for (const SectionStats& part : stats.sections) {
    for (const LineStats& line : part.lines) {
      if (&line.head == &table) return line.is_in_inner_repeat ? nullptr : part.count;
      if (&line.array == &table && part.section.extent == Extent::once) return line.count;
    }
  }
  return nullptr;
}

// Nothing if it does not fit 64 bits in some test, because formats refuse such an input.
std::optional<Term> summary_of(const ExampleStats& stats, ListedColumn array, const Table& table,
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

void add_limits_from_array(const ExampleStats& stats, ListedColumn array, const Table& table,
                           std::vector<Term>& limits) {
  const Column* count = outer_count_of(stats, table);
  if (count != nullptr && count == outer_count_of(stats, *array.table) &&
      table.tests == array.table->tests)
    limits.push_back(term_of(*array.column));
  // Positions follow their count, so their summaries would only repeat it.
  if (array.column->is_index()) return;
  for (const std::optional<Term>&summary :
       {summary_of(stats, array, table, "min", smaller),
        summary_of(stats, array, table, "max", larger),
        summary_of(stats, array, table, "sum", [](Wide a, Wide b) { return a + b; })}) {
    if (summary) limits.push_back(*summary);
  }
}

Term combined(const Term& a, const Term& b, std::string text, Wide (*combine)(Wide, Wide)) {
  return {std::move(text), [=](std::size_t row) { return combine(a.in_row(row), b.in_row(row)); }};
}

void add_limits_from_sides(const Term& a, const Term& b, std::vector<Term>& limits) {
  limits.push_back(combined(a, b, fmt::format("max({}, {})", a.text, b.text), larger));
  limits.push_back(combined(a, b, a.text + "*" + b.text, format::times));
}

void add_limits_from_ends(const Term& a, const Term& b, std::vector<Term>& limits) {
  limits.push_back(combined(a, b, fmt::format("min({}, {})", a.text, b.text), smaller));
  limits.push_back(combined(a, b, fmt::format("max({}, {})", a.text, b.text), larger));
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
    add_limits_from_sides(in_rows_of(table, *scalars[0]), in_rows_of(table, *scalars[1]), limits);
  // Two numbers in either order, such as the ends of a road.
  for (std::size_t i = 1; i < scalars.size() && !is_scalar; ++i) {
    if (!scalars[i - 1]->is_count && !scalars[i]->is_count)
      add_limits_from_ends(in_rows_of(table, *scalars[i - 1]), in_rows_of(table, *scalars[i]),
                           limits);
  }
  for (const ListedColumn list : stats.lists_before(table)) {
    if (list.column->type == format::Type::integer)
      add_limits_from_array(stats, list, table, limits);
  }
  return limits;
}

}  // namespace refute::inference
