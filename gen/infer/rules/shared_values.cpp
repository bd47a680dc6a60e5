#include "gen/infer/rules/shared_values.h"

#include <fmt/format.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/column_rules.h"

namespace refute::inference {
namespace {

using format::Type;

// A rule is believed if, in so many tests, it would fail with values from other places.
constexpr std::size_t kRefusedTests = 12;
constexpr std::size_t kMostRepeats = 4;

// The tests in which some value of the column is in the list, and those in which some is not.
struct Meetings {
  std::size_t with_member = 0;
  std::size_t with_other = 0;
};

// The value of an unrelated row is left out if it is beyond the limit in this test.
Meetings meet(const Column& column, const Table& table, ListedColumn list, Rows rows) {
  Meetings meetings;
  for (std::size_t row = 0, listed_row = 0; row < column.cells.size();) {
    const std::size_t test = table.tests[row];
    std::unordered_set<std::string_view> listed;
    for (; listed_row < list.column->cells.size() && list.table->tests[listed_row] <= test;
         ++listed_row) {
      if (list.table->tests[listed_row] == test)
        listed.insert(list.column->cells[listed_row]->text);
    }
    bool has_member = false;
    bool has_other = false;
    for (; row < column.cells.size() && table.tests[row] == test; ++row) {
      const std::size_t taken = rows == Rows::own ? row : unrelated_row(row, column.cells.size());
      if (column.type == Type::integer && column.limit != nullptr &&
          column[taken] > (*column.limit)[test] - column.stays_below)
        continue;
      (listed.contains(column.cells[taken]->text) ? has_member : has_other) = true;
    }
    meetings.with_member += has_member;
    meetings.with_other += has_other;
  }
  return meetings;
}

bool is_always_in(const Column& column, const Table& table, ListedColumn list) {
  return meet(column, table, list, Rows::own).with_other == 0 &&
         meet(column, table, list, Rows::unrelated).with_other >= kRefusedTests;
}

// Whether no value comes more often in a test than in the list, although some must come twice.
bool uses_each_once(const Column& column, const Table& table, ListedColumn list) {
  std::map<std::pair<std::size_t, std::string_view>, std::int64_t> unused;
  for (std::size_t row = 0; row < list.column->cells.size(); ++row)
    ++unused[{list.table->tests[row], list.column->cells[row]->text}];
  const std::size_t different = unused.size();
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (--unused[{table.tests[row], column.cells[row]->text}] < 0) return false;
  }
  return column.cells.size() > different;
}

bool is_never_in(const Column& column, const Table& table, ListedColumn list) {
  return meet(column, table, list, Rows::own).with_member == 0 &&
         meet(column, table, list, Rows::unrelated).with_member >= kRefusedTests;
}

// For each run, how often its most frequent value comes.
std::vector<std::size_t> most_repeats(const Column& column, const Table& table) {
  std::vector<std::size_t> repeats;
  for (std::size_t run = 0; run + 1 < table.runs.size(); ++run) {
    std::unordered_map<std::string_view, std::size_t> counts;
    std::size_t most = 0;
    for (std::size_t row = table.runs[run]; row < table.runs[run + 1]; ++row)
      most = std::max(most, ++counts[column.cells[row]->text]);
    if (table.runs[run + 1] - table.runs[run] > most) repeats.push_back(most);
    if (most > kMostRepeats) return {};
  }
  return repeats;
}

// Where chance decides, the most repeats are rare. Here most runs must reach them.
Clauses repeat_limit(const Column& column, const Table& table) {
  const std::vector<std::size_t> repeats = most_repeats(column, table);
  if (repeats.size() < kRefusedTests) return {};
  const std::size_t most = std::ranges::max(repeats);
  if (most < 2 || 2 * std::ranges::count(repeats, most) < std::ssize(repeats)) return {};
  return {fmt::format("(count {0} in {0}) <= {1}", column.name, most)};
}

}  // namespace

Clauses shared_values(const ExampleStats& stats, const Column& column, const Table& table) {
  if (!stats.is_large_sample || !column.can_be_looked_up() || column.is_count) return {};
  Clauses clauses = repeat_limit(column, table);
  const auto add = [&](const Column& wanted, const Column& listed, std::string_view amount) {
    clauses.push_back(fmt::format("(count {} in {}) {}", wanted.name, listed.name, amount));
  };
  for (const ListedColumn list : stats.lists_before(table)) {
    if (!column.can_be_looked_up_in(*list.column)) continue;
    if (is_always_in(column, table, list)) {
      add(column, *list.column,
          uses_each_once(column, table, list) ? fmt::format(">= (count {0} in {0})", column.name)
                                              : ">= 1");
    }
    if (is_never_in(column, table, list)) add(column, *list.column, "= 0");
  }
  // Two columns of one list in which no value comes twice, such as the players of matches.
  for (std::size_t i = 0; &table.columns[i] != &column; ++i) {
    const Column& before = table.columns[i];
    if (!column.can_be_looked_up_in(before) || distinctness(table, i, 1) == Evidence::none ||
        !is_never_in(column, table, {&before, &table}))
      continue;
    add(before, column, "= 0");
    add(column, before, "= 0");
  }
  return clauses;
}

}  // namespace refute::inference
