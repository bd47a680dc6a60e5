#include "gen/infer/rules/whole_test_rules.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <ranges>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/column_rules.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

// So many different numbers do not share a divisor by chance.
constexpr std::size_t kManyMultiples = 10;
// A limit on a sum is believed if so many runs would pass it with the values of other runs.
constexpr std::ptrdiff_t kRefusedRuns = 8;

// 1 unless there are many different numbers.
std::int64_t common_divisor(const std::vector<Wide>& numbers) {
  std::set<std::int64_t> different;
  std::int64_t divisor = 0;
  for (const Wide number : numbers) {
    if (number <= INT64_MIN || number > INT64_MAX) return 1;
    if (different.size() < kManyMultiples) different.insert(format::narrow(number));
    divisor = std::gcd(divisor, format::narrow(number));
  }
  return different.size() < kManyMultiples ? 1 : divisor;
}

bool are_all_multiples(const Column& column, std::int64_t divisor) {
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (column[row] % divisor != 0) return false;
  }
  return true;
}

bool divides(const Column& divisor, const Column& multiple) {
  if (divisor.range.low < 1) return false;
  std::size_t telling = 0;
  for (std::size_t row = 0; row < divisor.cells.size(); ++row) {
    if (multiple[row] % divisor[row] != 0) return false;
    if (divisor[row] > 1 && multiple[row] > divisor[row]) ++telling;
  }
  return telling >= kManyMultiples && divisor.range.low < divisor.range.high;
}

Clauses one_divides_other(const Column& a, const Column& b) {
  if (divides(a, b)) return {fmt::format("{} % {} = 0", b.operand(), a.operand())};
  if (divides(b, a)) return {fmt::format("{} % {} = 0", a.operand(), b.operand())};
  return {};
}

// Only if a test has several rows. Values in them must be likely to meet by chance, unless each row
// is taken to be distinct anyway.
bool are_distinct_across_rows(const ExampleStats& stats, const Column& column, const Table& table) {
  if (table.runs.size() <= stats.test_count + 1) return false;
  std::set<std::int64_t> in_test;
  double pairs = 0;
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (row > 0 && table.tests[row] != table.tests[row - 1]) in_test.clear();
    pairs += static_cast<double>(in_test.size());
    if (!in_test.insert(column[row]).second) return false;
  }
  return pairs > 3 * count_choices(column) || distinctness(table, 0, 1) == Evidence::by_chance;
}

std::vector<Wide> sums_of_tests(const ExampleStats& stats, const Column& column, const Table& table,
                                Rows rows = Rows::own) {
  std::vector<Wide> sums(stats.test_count);
  for (std::size_t row = 0; row < column.cells.size(); ++row)
    sums[table.tests[row]] +=
        column[rows == Rows::own ? row : unrelated_row(row, column.cells.size())];
  return sums;
}

// Samples often share one array, and differ only in another value.
std::size_t count_different_runs(const Column& column, const Table& table) {
  std::set<std::uint64_t> hashes;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    std::uint64_t hash = 0;
    for (std::size_t row = begin; row < end; ++row) hash = scramble(hash + column[row]);
    hashes.insert(hash);
    return true;
  });
  return hashes.size();
}

// Then their sums are equal anyway.
bool have_same_values(const Column& a, const Column& b) {
  const auto values_of = [](const Column& column) {
    std::vector<std::int64_t> values;
    for (const Word* cell : column.cells) values.push_back(*cell->number);
    std::ranges::sort(values);
    return values;
  };
  return values_of(a) == values_of(b);
}

// Such as `sum a >= k`, where k things must be taken.
Clauses least_sums(const ExampleStats& stats, const Column& column, const Table& table,
                   const std::vector<Wide>& sums, const std::vector<Wide>& mixed_sums) {
  for (const Column* scalar : stats.scalars_before(column, table)) {
    const auto tests_below = [&](const std::vector<Wide>& totals) {
      std::ptrdiff_t below = 0;
      for (std::size_t test = 0; test < totals.size(); ++test)
        below += totals[test] < (*scalar)[test];
      return below;
    };
    if (!scalar->is_count && tests_below(sums) == 0 && tests_below(mixed_sums) >= kRefusedRuns)
      return {fmt::format("sum {} >= {}", column.name, scalar->operand())};
  }
  return {};
}

// "Each of the values from 1 to m comes", where some come twice.
bool has_every_index(const ExampleStats& stats, const Column& column, const Table& table) {
  if (!column.is_index() || column.cells.size() < 2 * stats.test_count) return false;
  std::vector<std::set<std::int64_t>> in_test(stats.test_count);
  for (std::size_t row = 0; row < column.cells.size(); ++row)
    in_test[table.tests[row]].insert(column[row]);
  std::size_t different = 0;
  double expected_gaps = 0;
  for (std::size_t test = 0; test < in_test.size(); ++test) {
    const std::int64_t limit = (*column.limit)[test];
    if (std::ssize(in_test[test]) != limit) return false;
    different += in_test[test].size();
    const auto cells = static_cast<double>(std::ranges::equal_range(table.tests, test).size());
    expected_gaps += std::min(
        1.0, static_cast<double>(limit) * std::pow(1 - 1 / static_cast<double>(limit), cells));
  }
  return different < column.cells.size() && expected_gaps >= kExpectedBreaks;
}

// "At least one value is not 0", or "the sum is odd".
Clauses sums_that_never_came(const Column& column, const std::vector<Wide>& sums,
                             const std::vector<Wide>& mixed_sums) {
  const auto is_avoided = [&](auto is_such, std::ptrdiff_t by_chance) {
    return std::ranges::none_of(sums, is_such) &&
           std::ranges::count_if(mixed_sums, is_such) >= by_chance;
  };
  if (column.range.low < 0 || column.cells.size() < 2 * sums.size()) return {};
  if (std::ranges::min(sums) < std::ranges::max(sums) &&
      is_avoided([](Wide sum) { return sum % 2 == 0; }, 2 * kRefusedRuns))
    return {fmt::format("(sum {}) % 2 = 1", column.name)};
  if (is_avoided([](Wide sum) { return sum == 0; }, kRefusedRuns / 2))
    return {fmt::format("sum {} >= 1", column.name)};
  return {};
}

}  // namespace

Clauses sum_rules(const ExampleStats& stats, const Column& column, const Table& table) {
  if (column.type != Type::integer || column.range.low == column.range.high || stats.test_count < 2)
    return {};
  const std::vector<Wide> sums = sums_of_tests(stats, column, table);
  if (column.cells.size() < 2 * sums.size()) return {};
  // The limit of a sum must come before its terms.
  for (const Column* scalar : stats.scalars_before(column, table)) {
    Comparisons compared;
    for (std::size_t test = 0; test < sums.size(); ++test)
      compared.add(sums[test], (*scalar)[test]);
    const std::string relation = compared.relation(false);
    // A sum of bits is at most their count anyway.
    const bool is_tight = !scalar->is_count && compared.equal >= kFewComparisons;
    if (relation == "=" || (relation == "<=" && is_tight))
      return {fmt::format("sum {} {} {}", column.name, relation, scalar->operand())};
  }
  for (const auto& [list, its_table] : stats.lists_before(table)) {
    if (stats.is_large_sample && list->type == Type::integer &&
        std::ranges::min(sums) < std::ranges::max(sums) &&
        sums_of_tests(stats, *list, *its_table) == sums && !have_same_values(column, *list))
      return {fmt::format("sum {} = (sum {})", column.name, list->name)};
  }
  const Wide most = std::ranges::max(sums);
  const auto times_reached = static_cast<std::size_t>(std::ranges::count(sums, most));
  // A small sum says the same as a count of ones does.
  if (!format::kInt64.contains(most) || (column.range.low == 0 && column.range.high == 1) ||
      times_reached < sums.size() || count_different_runs(column, table) < 3)
    return {};
  return {fmt::format("sum {} = {}", column.name, write_number(format::narrow(most)))};
}

Clauses rules_on_all_values(const ExampleStats& stats, const Column& column, const Table& table) {
  if (!stats.is_large_sample || column.type != Type::integer) return {};
  const std::vector<Wide> sums = sums_of_tests(stats, column, table);
  const std::vector<Wide> mixed_sums = sums_of_tests(stats, column, table, Rows::unrelated);
  Clauses clauses =
      column.limit == nullptr ? least_sums(stats, column, table, sums, mixed_sums) : Clauses();
  if (are_distinct_across_rows(stats, column, table))
    clauses.push_back(fmt::format("distinct ({})", column.name));
  if (has_every_index(stats, column, table))
    clauses.push_back(
        fmt::format("(count distinct {}) = {}", column.name, column.limit->operand()));
  const std::int64_t divisor = common_divisor(sums);
  if (!are_all_multiples(column, divisor))
    clauses.push_back(fmt::format("(sum {}) % {} = 0", column.name, divisor));
  if (clauses.empty()) clauses = sums_that_never_came(column, sums, mixed_sums);
  return clauses;
}

Clauses sum_limit(const ExampleStats& stats, const Column& column, const Table& table) {
  constexpr std::ptrdiff_t kTightRuns = 3;  // must reach the limit
  if (!stats.is_large_sample || column.type != Type::integer || column.range.low < 0 ||
      column.limit != nullptr)
    return {};
  std::vector<Wide> sums;
  std::vector<Wide> mixed_sums;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    sums.push_back(0);
    mixed_sums.push_back(0);
    for (std::size_t row = begin; row < end; ++row) {
      sums.back() += column[row];
      mixed_sums.back() += column[unrelated_row(row, column.cells.size())];
    }
    return true;
  });
  if (sums.empty()) return {};
  const Wide most = std::ranges::max(sums);
  if (!format::kInt64.contains(most) || std::ranges::count(sums, most) < kTightRuns ||
      std::ranges::count_if(mixed_sums, [&](Wide sum) { return sum > most; }) < kRefusedRuns)
    return {};
  return {fmt::format("sum {} <= {}", column.name, write_number(format::narrow(most)))};
}

Clauses line_length_limit(const ExampleStats& stats, const Column& words, const Table& table) {
  if (!stats.is_large_sample || words.type != Type::word || words.range.high == 1 ||
      !words.parts.empty())
    return {};
  std::int64_t longest = 0;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    std::int64_t length = 0;
    for (std::size_t row = begin; row < end; ++row) length += words[row] + 1;
    longest = std::max(longest, length);
    return true;
  });
  return {fmt::format("sum {}+1 <= {}", words.operand(), longest)};
}

Clauses divisibility_rules(const ExampleStats& stats, const Column& scalar) {
  Clauses clauses;
  for (const Column* earlier : stats.scalars) {
    if (earlier == &scalar || !stats.is_large_sample) break;
    const std::string x = earlier->operand();
    const std::string y = scalar.operand();
    append(clauses, one_divides_other(*earlier, scalar));
    std::vector<Wide> sums;
    for (std::size_t row = 0; row < scalar.cells.size(); ++row)
      sums.push_back(Wide{(*earlier)[row]} + scalar[row]);
    // Two numbers that are always odd have an even sum anyway.
    const std::int64_t divisor = common_divisor(sums);
    const auto has_first_remainder = [&](std::size_t row) {
      return scalar[row] % divisor == scalar[0] % divisor;
    };
    if (!std::ranges::all_of(std::views::iota(std::size_t{0}, sums.size()), has_first_remainder))
      clauses.push_back(fmt::format("({}+{}) % {} = 0", x, y, divisor));
  }
  return clauses;
}

Clauses divisible_pairs(const Table& table) {
  Clauses clauses;
  for (std::size_t i = 1; i < table.columns.size(); ++i) {
    const Column& left = table.columns[i - 1];
    const Column& right = table.columns[i];
    if (left.type == Type::integer && right.type == Type::integer)
      append(clauses, one_divides_other(left, right));
  }
  return clauses;
}

}  // namespace refute::inference
