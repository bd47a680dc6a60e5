#include "gen/infer/rules/relations.h"

#include <fmt/format.h>

#include <algorithm>

#include "gen/format/decimal.h"
#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/differences.h"
#include "gen/infer/rules/tight_bounds.h"
#include "gen/infer/rules/usual_limits.h"

namespace refute::inference {
namespace {

using format::Type;

bool overlap(const Column& a, const Column& b) {
  return a.range.low < b.range.high && b.range.low < a.range.high;
}

bool has_number(const Column& column) {
  return column.type == Type::integer || column.is_free_word();
}

std::size_t run_of(const Table& table, std::size_t row) {
  return std::ranges::upper_bound(table.runs, row) - table.runs.begin() - 1;
}

Term position_in(const Table& table) {
  return {"position", [&](std::size_t row) { return row + 1 - table.runs[run_of(table, row)]; }};
}

// Whether the values stayed low in many rows where their limit would have allowed much more.
bool has_limit_of_its_own(const Table& table, const Column& column) {
  constexpr std::ptrdiff_t kManyRows = 20;
  return std::ranges::count_if(table.tests, [&](std::size_t test) {
           return (*column.limit)[test] / 2 > column.range.high;
         }) >= kManyRows;
}

// For each row of the table, the last value of the column that came before it.
Term latest_before(const Table& table, const Column& column, const Table& head) {
  std::vector<std::int64_t> values;
  const auto place = [](const Table& of, const Column& in, std::size_t row) {
    return std::pair(of.tests[row], in.cells[row]);
  };
  for (std::size_t row = 0, next = 1; row < table.tests.size(); ++row) {
    while (next < head.tests.size() &&
           place(head, column, next) < place(table, table.columns[0], row))
      ++next;
    values.push_back(column[next - 1]);
  }
  return {column.operand(), [values = std::move(values)](std::size_t row) { return values[row]; },
          false, column.is_count};
}

// The single values that come before the cells of a column in the same round.
std::vector<Term> terms_of_round(const ExampleStats& stats, const Table& table, const Column& own) {
  std::vector<Term> terms;
  for (std::size_t i = 0; table.opener != nullptr && i < table.opener->columns.size(); ++i) {
    if (has_number(table.opener->columns[i])) terms.push_back(term_of(table.opener->columns[i]));
  }
  for (const Table* head : table.heads) {
    for (const Column& column : head->columns) {
      if (stats.is_large_sample && has_number(column) && overlap(column, own))
        terms.push_back(latest_before(table, column, *head));
    }
  }
  return terms;
}

// Such as `l+k <= n+1`, `a != position` and `a != root`.
Clauses row_formulas(const ExampleStats& stats, const Table& table, const Column& column,
                     bool is_sequence) {
  std::vector<Term> terms;
  Clauses clauses;
  for (const Column* scalar : stats.scalars_before(column, table)) {
    const auto is_limited = [&](const Column& other) { return other.limit == scalar; };
    if ((stats.is_large_sample && (scalar != table.count || column.limit == nullptr)) ||
        std::ranges::any_of(table.columns, is_limited))
      terms.push_back(in_rows_of(table, *scalar));
  }
  if (is_sequence && column.limit != nullptr && column.type == Type::integer && !column.is_parent &&
      avoid_each_other(column, position_in(table)))
    clauses.push_back(column.name + " != position");
  for (const Term& scalar : terms) {
    if (stats.is_large_sample && avoid_each_other(column, scalar))
      clauses.push_back(column.operand() + " != " + scalar.text);
  }
  const std::size_t scalars = terms.size();
  std::ranges::copy(terms_of_round(stats, table, column), std::back_inserter(terms));
  // The orders within one line are written anyway, and so are the limits of unsigned values.
  for (const Term& earlier :
       std::span(terms).subspan(column.range.low < 0 && !column.is_parent ? 0 : scalars)) {
    const Comparisons compared = compare(earlier, term_of(column), column.cells.size());
    const std::string relation = compared.relation(true);
    if (!relation.empty() && compared.equal + compared.adjacent >= kFewComparisons)
      clauses.push_back(fmt::format("{} {} {}", earlier.text, relation, column.operand()));
  }
  for (auto left = table.columns.begin(); &*left != &column; ++left) {
    if (has_number(*left)) terms.push_back(term_of(*left));
  }
  std::optional<Term> limit;
  if (column.limit != nullptr)
    limit = {"", [&](std::size_t row) {
               return (*column.limit)[table.tests[row]] - column.stays_below;
             }};
  append(clauses, tight_bounds(column, limit ? &*limit : nullptr, terms,
                               usual_limits(stats, column, table)));
  if (limit && column.type == Type::integer && has_limit_of_its_own(table, column))
    clauses.push_back(column.name + " <= " + write_number(column.range.high));
  if (!terms.empty() && terms.back().is_in_same_row)
    append(clauses, different_points(column, terms));
  return clauses;
}

// The rows of a triangle of letters, which grow by one.
Clauses growing_lengths(const Table& table, const Column& column) {
  constexpr std::int64_t kLeastRows = 3;
  if (!column.is_free_word() || column.range.high < kLeastRows) return {};
  const Comparisons compared = compare(term_of(column), position_in(table), column.cells.size());
  return compared.equal == compared.count() ? Clauses{column.operand() + " = position"} : Clauses();
}

// `l > (last r)`, for ranges that come in order and do not overlap.
Clauses separate_ranges(const Table& table, const Column& start, const Column& end) {
  if (start.type != Type::integer || start.range.low < 0 || compare(start, end).above > 0)
    return {};
  Comparisons gaps;
  every_run(table, [&](std::size_t first, std::size_t after_last) {
    for (std::size_t row = first + 1; row < after_last; ++row) gaps.add(start[row], end[row - 1]);
    return true;
  });
  if (gaps.below > 0 || gaps.above < 4 * kFewComparisons) return {};
  // Before the first round, the summary is 0.
  return {fmt::format("{} {} (last {})", start.name, gaps.relation(start.range.low > 0), end.name)};
}

// The parents of a tree come before their children. -1 marks the root.
Clauses parents_first(const Table& table, const Column& column) {
  const auto [low, high] = column.range;
  const bool has_root = low == -1 && high > 2;
  if (!has_root && (column.limit == nullptr || low > 1)) return {};
  if (has_root && stays_within_position(column, table, -1)) return {column.name + " < position-1"};
  if (!stays_within_position(column, table, std::max<std::int64_t>(low, 0))) return {};
  return {column.name + (low == 1 ? " <= position" : " < position")};
}

Clauses scalar_formulas(std::span<Column* const> before, const Column& scalar,
                        std::span<const Term> usual) {
  std::vector<Term> terms;
  Clauses clauses;
  for (const Column* earlier : before) {
    if (avoid_each_other(scalar, terms.emplace_back(term_of(*earlier))))
      clauses.push_back(earlier->operand() + " != " + scalar.operand());
  }
  append(clauses, tight_bounds(scalar, nullptr, terms, usual));
  append(clauses, different_points(scalar, terms));
  return clauses;
}

}  // namespace

Clauses row_relations(const ExampleStats& stats, const Table& table, bool is_sequence,
                      bool keeps_any) {
  Clauses clauses;
  for (auto right = table.columns.begin(); right != table.columns.end(); ++right) {
    if (has_number(*right)) append(clauses, row_formulas(stats, table, *right, is_sequence));
    if (right != table.columns.begin()) {
      append(clauses, different_words(*(right - 1), *right));
      append(clauses, order_of_big_integers(*(right - 1), *right, keeps_any));
    }
    if (is_sequence) append(clauses, growing_lengths(table, *right));
    if (right->type != Type::integer) continue;
    if (is_sequence && right != table.columns.begin())
      append(clauses, separate_ranges(table, *(right - 1), *right));
    for (const Column* scalar : right->never_above) {
      const Comparisons compared =
          compare(term_of(*right), in_rows_of(table, *scalar), right->cells.size());
      const bool is_strict = compared.equal == 0 && compared.adjacent >= kFewComparisons;
      clauses.push_back(
          fmt::format("{} {} {}", scalar->operand(), is_strict ? ">" : ">=", right->name));
    }
    if (right->cells.size() < (keeps_any ? 2 : kFewComparisons)) continue;
    for (auto left = table.columns.begin(); left != right; ++left) {
      // In a few rows, columns that are no neighbours are in order mostly by chance.
      const bool is_believable =
          keeps_any || left + 1 == right || left->cells.size() >= 4 * kFewComparisons;
      if (left->type != Type::integer || !is_believable) continue;
      // The two ends of a range may be far apart in a few examples.
      const bool may_be_a_range = keeps_any && left + 1 == right &&
                                  left->cells.size() < 4 * kFewComparisons &&
                                  left->range.high <= right->range.low;
      if (!overlap(*left, *right) && !may_be_a_range) continue;
      const Comparisons compared = compare(*left, *right);
      std::string relation = compared.relation(true);
      const bool could_be_equal =
          compared.adjacent >= kFewComparisons || (left->is_index() && left->limit == right->limit);
      if (relation.empty() && compared.equal == 0 && could_be_equal) relation = "!=";
      if (!relation.empty())
        clauses.push_back(fmt::format("{} {} {}", left->name, relation, right->name));
    }
    const bool is_end_of_range =
        right->is_index() && std::ranges::count(table.columns, right->limit, &Column::limit) > 1;
    if ((keeps_any && !is_end_of_range) || table.runs.size() > kFewComparisons)
      append(clauses, parents_first(table, *right));
  }
  return clauses;
}

Clauses order_of_big_integers(const Column& left, const Column& right, bool keeps_any) {
  if (left.type != Type::big_integer || right.type != Type::big_integer ||
      (left.cells.size() < kExpectedBreaks && !keeps_any))
    return {};
  Comparisons compared;
  for (std::size_t row = 0; row < left.cells.size(); ++row) {
    const auto order = format::compare_integers(left.cells[row]->text, right.cells[row]->text);
    compared.add(std::is_gt(order), std::is_lt(order));
  }
  const std::string relation = compared.relation(true);
  return relation.empty() ? Clauses()
                          : Clauses{fmt::format("{} {} {}", left.name, relation, right.name)};
}

Clauses scalar_relations(const ExampleStats& stats, const Column& scalar, const Table& line,
                         bool keeps_any) {
  const std::span before(stats.scalars.begin(), std::ranges::find(stats.scalars, &scalar));
  Clauses clauses;
  for (const Column* earlier : before) {
    const Comparisons compared = compare(*earlier, scalar);
    // A count may shrink, so a value that was always below it must stay below, even if it was far.
    const bool is_under = compared.above == 0
                              ? scalar.is_count && !earlier->is_count
                              : earlier->is_count && (!scalar.is_count || stats.is_large_sample);
    const bool is_tight =
        stats.is_large_sample && overlap(*earlier, scalar) &&
        (compared.equal + compared.adjacent > 0 || !scalar.is_count || !earlier->is_count);
    const std::string relation = compared.relation(is_tight);
    const bool is_neighbour = keeps_any && !stats.is_large_sample && earlier == before.back() &&
                              scalar.type == Type::integer && earlier->type == Type::integer &&
                              !(scalar.is_count && earlier->is_count);
    if (!relation.empty() && (is_tight || is_neighbour ||
                              (is_under && scalar.range.low >= 0 && earlier->range.low >= 0))) {
      clauses.push_back(
          fmt::format("{} {} {}", earlier->operand(),
                      relation == "=" && !is_tight ? (scalar.is_count ? "<=" : ">=") : relation,
                      scalar.operand()));
    }
  }
  if (stats.is_large_sample)
    append(clauses, scalar_formulas(before, scalar, usual_limits(stats, scalar, line)));
  return clauses;
}

// An array cannot name the position of the repeat around it, but it can count the earlier rounds.
Clauses no_own_number(const LineStats& line) {
  const Table& array = line.array;
  const Column& column = array.columns[0];
  if (line.shape.tail != Tail::own_count || !line.shape.tag.empty() || !column.is_index() ||
      column.limit != line.head.count)
    return {};
  const Term round = position_in(line.head);
  const Term own = {
      fmt::format("(count {}){}", line.count->name, column.stays_below ? "" : "+1"),
      [&](std::size_t row) { return round.in_row(run_of(array, row)) - column.stays_below; }};
  return avoid_each_other(column, own) ? Clauses{column.name + " != " + own.text} : Clauses();
}

bool is_under_a_count(const ExampleStats& stats, const Column& scalar) {
  return std::ranges::count(stats.scalars, &scalar) > 0 &&
         std::ranges::any_of(stats.scalars, [&](const Column* count) {
           return count->is_count && count != &scalar && compare(scalar, *count).above == 0;
         });
}

}  // namespace refute::inference
