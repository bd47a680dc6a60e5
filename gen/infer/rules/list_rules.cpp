#include "gen/infer/rules/list_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/column_rules.h"

namespace refute::inference {
namespace {

// One end of the list in each test.
struct ListEnd {
  std::string text;
  std::vector<std::int64_t> values;
  std::vector<std::int64_t> neighbours;  // the next value inwards, or the same if there is none
};

ListEnd end_of_lists(const Column& column, const Table& table, bool is_first) {
  ListEnd found{is_first ? column.name + "[1]" : "(last " + column.name + ")"};
  every_run(table, [&](std::size_t begin, std::size_t end) {
    const std::size_t inwards = end - begin > 1 ? 1 : 0;
    found.values.push_back(column[is_first ? begin : end - 1]);
    found.neighbours.push_back(column[is_first ? begin + inwards : end - 1 - inwards]);
    return true;
  });
  return found;
}

// Whether the end always keeps a rule that its neighbour often breaks.
bool is_special(const ListEnd& end, auto holds) {
  std::size_t breaks = 0;
  for (std::size_t test = 0; test < end.values.size(); ++test) {
    if (!holds(end.values[test], test)) return false;
    breaks += !holds(end.neighbours[test], test);
  }
  return breaks >= kExpectedBreaks;
}

Clauses rule_on_end(const ListEnd& end, const Column& column, std::span<Column* const> scalars,
                    bool is_ordered) {
  const std::int64_t first = end.values.front();
  if (is_special(end, [&](std::int64_t value, std::size_t) { return value == first; }))
    return {fmt::format("{} = {}", end.text, write_number(first))};
  for (const Column* scalar : scalars) {
    if (is_special(end,
                   [&](std::int64_t value, std::size_t test) { return value == (*scalar)[test]; }))
      return {fmt::format("{} = {}", end.text, scalar->operand())};
  }
  // Such as the leading digit of a number.
  if (!is_ordered && column.range.low <= 0 &&
      is_special(end, [](std::int64_t value, std::size_t) { return value != 0; }))
    return {end.text + " != 0"};
  return {};
}

}  // namespace

Clauses rules_on_ends(const ExampleStats& stats, const Column& column, const Table& table) {
  if (!stats.is_large_sample || column.type != format::Type::integer ||
      table.runs.size() != stats.test_count + 1 ||
      std::ranges::adjacent_find(table.runs) != table.runs.end())
    return {};
  const bool is_ordered = !order_of(column, table).empty();
  Clauses clauses;
  for (const bool is_first : {true, false}) {
    // The rule that parents come before their children leaves one choice for the first.
    if (is_first && column.limit != nullptr && stays_within_position(column, table, 1)) continue;
    append(clauses, rule_on_end(end_of_lists(column, table, is_first), column,
                                stats.scalars_before(column, table), is_ordered));
  }
  return clauses;
}

Clauses different_neighbours(const Column& column, const Table& table) {
  // Before the first value, the summary is 0.
  if (column.type != format::Type::integer || column.range.low < 1) return {};
  std::size_t returns = 0;
  const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin + 1; row < end; ++row) {
      if (column[row] == column[row - 1]) return false;
      returns += row > begin + 1 && column[row] == column[row - 2];
    }
    return true;
  });
  if (!held || returns < 2 * kExpectedBreaks) return {};
  return {fmt::format("{0} != (last {0})", column.name)};
}

}  // namespace refute::inference
