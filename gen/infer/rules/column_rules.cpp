#include "gen/infer/rules/column_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "gen/brackets.h"
#include "gen/format/decimal.h"
#include "gen/infer/columns/comparisons.h"
#include "gen/primes.h"
#include "gen/random.h"

namespace refute::inference {
namespace {

using format::Type;

// So many different values do not share a divisor by chance.
constexpr std::size_t kManyValues = 10;
constexpr std::size_t kManyPoints = 200;

double pairs_among(std::size_t values) { return 0.5 * static_cast<double>(values * (values - 1)); }

Evidence evidence_from(double expected_clashes) {
  return expected_clashes >= 3 ? Evidence::firm : Evidence::by_chance;
}

}  // namespace

double count_choices(const Column& column) {
  if (column.type == Type::set) return static_cast<double>(column.members.size());
  if (column.type == Type::word)
    return std::pow(column.letters.size(), std::min<std::int64_t>(column.range.high, 20));
  if (column.type != Type::integer) return 1e4;
  return static_cast<double>(column.range.high) - static_cast<double>(column.range.low) + 1;
}

std::string order_of(const Column& column, const Table& table, std::size_t least_steps) {
  if (column.type != Type::integer) return "";
  Comparisons steps;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin + 1; row < end; ++row) steps.add(column[row - 1], column[row]);
    return true;
  });
  const std::string relation = steps.below + steps.above < least_steps ? "" : steps.relation(true);
  if (relation.starts_with('<')) return steps.equal == 0 ? "increasing" : "sorted";
  if (relation.starts_with('>')) return steps.equal == 0 ? "decreasing" : "nonincreasing";
  const auto is_permutation = [&](std::size_t begin, std::size_t end) {
    if ((*column.limit)[table.tests[begin]] != static_cast<std::int64_t>(end - begin)) return false;
    std::vector<bool> seen(end - begin);
    for (std::size_t row = begin; row < end; ++row) seen[column[row] - column.range.low] = true;
    return std::ranges::find(seen, false) == seen.end();
  };
  return column.is_index() && every_run(table, is_permutation) ? "permutation" : "";
}

bool counts_up(const Column& column, const Table& table) {
  const auto has_steps_of_one = [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin + 1; row < end; ++row) {
      if (format::Wide{column[row]} - column[row - 1] != 1) return false;
    }
    return true;
  };
  return column.type == Type::integer && every_run(table, has_steps_of_one);
}

Evidence distinctness(const Table& table, std::size_t first_column, std::size_t columns) {
  double pairs = 0;
  std::vector<std::uint64_t> hashes;
  const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
    hashes.assign(end - begin, 0);
    for (std::size_t i = first_column; i < first_column + columns; ++i) {
      for (std::size_t row = begin; row < end; ++row) {
        const Word& word = *table.columns[i].cells[row];
        // 1.5 and 1.50 are one real.
        const bool is_real = table.columns[i].type == Type::real;
        const std::uint64_t key =
            is_real ? format::narrow(*format::parse_scaled(word.text, table.columns[i].decimals))
                    : std::hash<std::string_view>()(word.text);
        hashes[row - begin] = scramble(hashes[row - begin] + key);
      }
    }
    pairs += pairs_among(hashes.size());
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) == hashes.end();
  });
  if (!held || pairs == 0) return Evidence::none;
  double expected_clashes = pairs;
  for (std::size_t i = 0; i < columns; ++i)
    expected_clashes /= count_choices(table.columns[first_column + i]);
  return evidence_from(expected_clashes);
}

Evidence distinctness_except_zero(const Column& column, const Table& table) {
  if (column.type != Type::integer || column.range.low != 0) return Evidence::none;
  double pairs = 0;
  std::size_t with_several = 0;  // runs that have several zeros, and several other values
  const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
    std::set<std::int64_t> others;
    for (std::size_t row = begin; row < end; ++row) {
      if (column[row] != 0 && !others.insert(column[row]).second) return false;
    }
    pairs += pairs_among(others.size());
    with_several += others.size() > 1 && end - begin > others.size() + 1;
    return true;
  });
  if (!held || with_several < kExpectedBreaks) return Evidence::none;
  return evidence_from(pairs / count_choices(column));
}

Clauses distinct_pairs(const Table& table, std::size_t least_columns) {
  Clauses clauses;
  for (std::size_t i = 0; i + 1 < table.columns.size(); ++i) {
    const Column& first = table.columns[i];
    const Column& second = table.columns[i + 1];
    if (first.type != Type::integer || second.type != Type::integer) continue;
    const Evidence evidence = distinctness(table, i, 2);
    if (evidence == Evidence::none || distinctness(table, i, 1) != Evidence::none ||
        distinctness(table, i + 1, 1) != Evidence::none)
      continue;
    const auto differ_either_way = [&](std::size_t begin, std::size_t end) {
      std::set<std::pair<std::int64_t, std::int64_t>> pairs;
      for (std::size_t row = begin; row < end; ++row)
        pairs.emplace(std::min(first[row], second[row]), std::max(first[row], second[row]));
      return pairs.size() == end - begin;
    };
    const bool are_positions = first.is_index() && second.is_index();
    const bool may_be_points = i == 0 && first.cells.size() >= kManyPoints;
    const Comparisons ends = compare(first, second);
    if (are_positions && first.limit == second.limit && ends.above > 0 && ends.below > 0 &&
        every_run(table, differ_either_way)) {
      clauses.push_back(
          fmt::format("distinct (min({0}, {1}), max({0}, {1}))", first.name, second.name));
    } else if (table.columns.size() >= least_columns &&
               (are_positions || may_be_points || evidence == Evidence::firm)) {
      clauses.push_back(fmt::format("distinct ({}, {})", first.name, second.name));
    }
  }
  return clauses;
}

bool holds_balanced_brackets(const Column& column) {
  const auto has_balance = [](const Word* cell) { return is_balanced(cell->text); };
  return column.type == Type::word && column.letters == std::set{'(', ')'} &&
         std::ranges::all_of(column.cells, has_balance);
}

Clauses value_rules(const Column& column) {
  if (holds_balanced_brackets(column)) return {"balanced"};
  const bool is_length = column.is_free_word();
  if ((column.type != Type::integer && !is_length) || column.range.low == INT64_MIN) return {};
  std::set<std::int64_t> values;
  std::int64_t divisor = 0;
  // The remainder of a negative number has another sign, so those can only share a divisor.
  const std::int64_t base = std::max<std::int64_t>(column.range.low, 0);
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (values.size() < kManyValues) values.insert(column[row]);
    divisor = std::gcd(divisor, column[row] - base);
  }
  const auto is_prime_cell = [](const Word* cell) { return is_prime(*cell->number); };
  if (!is_length && column.range.low >= 2 && values.size() >= kManyValues / 2 &&
      std::ranges::all_of(column.cells, is_prime_cell))
    return {"prime"};
  Clauses clauses;
  if (divisor > 1 &&
      (values.size() >= kManyValues || (values.size() >= 3 && column.cells.size() >= 20)))
    clauses.push_back(fmt::format("{} % {} = {}", column.operand(), divisor, base % divisor));
  // With -1 as a mark for "none", or with signed values, 0 is often left out.
  const bool skips_zero =
      column.range.low < 0 && column.range.high > 0 && values.size() > 2 && column.count_of(0) == 0;
  const auto is_met_often = [&](std::int64_t size) {
    return column.count_of(-size) + column.count_of(size) >= 8;
  };
  const bool skips_one = column.count_of(-1) + column.count_of(1) == 0;
  if (skips_zero && skips_one && is_met_often(2) && is_met_often(3)) {
    clauses.push_back(fmt::format("|{}| >= 2", column.name));
  } else if (skips_zero && (column.range.low == -1 || is_met_often(1) || is_met_often(2))) {
    clauses.push_back(column.name + " != 0");
  }
  return clauses;
}

}  // namespace refute::inference
