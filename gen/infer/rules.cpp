#include "gen/infer/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "gen/brackets.h"
#include "gen/format/decimal.h"
#include "gen/format/polygon.h"
#include "gen/infer/comparisons.h"
#include "gen/primes.h"
#include "gen/random.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

// So many different values do not share a divisor by chance.
constexpr std::size_t kManyValues = 10;

double count_choices(const Column& column) {
  if (column.type == Type::set) return static_cast<double>(column.members.size());
  if (column.type == Type::word)
    return std::pow(column.letters.size(), std::min<std::int64_t>(column.range.high, 20));
  if (column.type != Type::integer) return 1e4;
  return static_cast<double>(column.range.high) - static_cast<double>(column.range.low) + 1;
}

// An earlier scalar that has these values in the tests, or null.
const Column* equal_scalar(const ExampleStats& stats, const Column& column, const Table& table,
                           std::span<const std::size_t> in_test) {
  for (const Column* scalar : stats.scalars) {
    if (scalar->cells[table.tests.front()] >= column.cells.front()) break;
    const auto is_equal = [](const Word* cell, std::size_t count) {
      return cell->number == static_cast<std::int64_t>(count);
    };
    if (std::ranges::equal(scalar->cells, in_test, is_equal)) return scalar;
  }
  return nullptr;
}

}  // namespace

std::string order_of(const Column& column, const Table& table) {
  if (column.type != Type::integer) return "";
  Comparisons steps;
  every_run(table, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin + 1; row < end; ++row) steps.add(column[row - 1], column[row]);
    return true;
  });
  const std::string relation =
      steps.below + steps.above < kFewComparisons ? "" : steps.relation(true);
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
    pairs += 0.5 * static_cast<double>(hashes.size() * (hashes.size() - 1));
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) == hashes.end();
  });
  if (!held || pairs == 0) return Evidence::none;
  double expected_clashes = pairs;
  for (std::size_t i = 0; i < columns; ++i)
    expected_clashes /= count_choices(table.columns[first_column + i]);
  return expected_clashes >= 3 ? Evidence::firm : Evidence::by_chance;
}

Clauses distinct_pairs(const Table& table) {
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
    const Comparisons ends = compare(first, second);
    if (are_positions && first.limit == second.limit && ends.above > 0 && ends.below > 0 &&
        every_run(table, differ_either_way)) {
      clauses.push_back(
          fmt::format("distinct (min({0}, {1}), max({0}, {1}))", first.name, second.name));
    } else if (table.columns.size() > 2 && (are_positions || evidence == Evidence::firm)) {
      clauses.push_back(fmt::format("distinct ({}, {})", first.name, second.name));
    }
  }
  return clauses;
}

Clauses value_rules(const Column& column) {
  const auto has_balance = [](const Word* cell) { return is_balanced(cell->text); };
  if (column.type == Type::word && column.letters == std::set{'(', ')'} &&
      std::ranges::all_of(column.cells, has_balance))
    return {"balanced"};
  if (column.type != Type::integer || column.range.low == INT64_MIN) return {};
  std::set<std::int64_t> values;
  std::int64_t divisor = 0;
  bool are_odd = column.range.low > 0;
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (values.size() < kManyValues) values.insert(column[row]);
    divisor = std::gcd(divisor, column[row]);
    are_odd &= column[row] % 2 == 1;
  }
  const auto is_prime_cell = [](const Word* cell) { return is_prime(*cell->number); };
  if (column.range.low >= 2 && values.size() >= kManyValues / 2 &&
      std::ranges::all_of(column.cells, is_prime_cell))
    return {"prime"};
  Clauses clauses;
  if (values.size() >= kManyValues || (values.size() >= 3 && column.cells.size() >= 20)) {
    if (divisor > 1) clauses.push_back(fmt::format("{} % {} = 0", column.name, divisor));
    if (are_odd) clauses.push_back(column.name + " % 2 = 1");
  }
  // With -1 as a mark for "none", or with signed values, 0 is often left out.
  const bool skips_zero =
      column.range.low < 0 && column.range.high > 0 && values.size() > 2 && column.count_of(0) == 0;
  if (skips_zero && (column.range.low == -1 || column.count_of(-1) + column.count_of(1) >= 8))
    clauses.push_back(column.name + " != 0");
  return clauses;
}

Clauses sum_rules(const ExampleStats& stats, const Column& column, const Table& table) {
  if (column.type != Type::integer || column.range.low == column.range.high || stats.test_count < 2)
    return {};
  std::vector<Wide> sums(stats.test_count);
  for (std::size_t row = 0; row < column.cells.size(); ++row) sums[table.tests[row]] += column[row];
  if (column.cells.size() < 2 * sums.size()) return {};
  for (const Column* scalar : stats.scalars) {
    // The limit of a sum must come before its terms.
    if (scalar->cells[table.tests.front()] > column.cells.front()) break;
    Comparisons compared;
    for (std::size_t test = 0; test < sums.size(); ++test)
      compared.add(format::narrow(sums[test]), (*scalar)[test]);
    const std::string relation = compared.relation(false);
    // A sum of bits is at most their count anyway.
    const bool is_tight = !scalar->is_count && compared.equal >= kFewComparisons;
    if (relation == "=" || (relation == "<=" && is_tight))
      return {fmt::format("sum {} {} {}", column.name, relation, scalar->operand())};
  }
  const Wide most = std::ranges::max(sums);
  const auto times_reached = static_cast<std::size_t>(std::ranges::count(sums, most));
  // A small sum says the same as a count of ones does.
  if (!format::kInt64.contains(most) || (column.range.low == 0 && column.range.high == 1) ||
      times_reached < sums.size() || sums.size() < 3)
    return {};
  return {fmt::format("sum {} = {}", column.name, write_number(format::narrow(most)))};
}

Clauses letter_counts(const ExampleStats& stats, const Column& column, const Table& table) {
  const std::size_t tests = stats.test_count;
  constexpr double kMostKinds = 12;
  const bool is_word = column.type == Type::word;
  if (!is_word && (column.type != Type::integer || column.limit != nullptr)) return {};
  const double kinds = is_word ? static_cast<double>(column.letters.size()) : count_choices(column);
  if (kinds < 2 || (is_word && !value_rules(column).empty())) return {};
  // Among many kinds in a few examples, only the odd ones out are likely to be marks.
  const auto may_be_mark = [&](std::int64_t value) {
    if (kinds <= kMostKinds || (is_word && stats.is_large_sample)) return true;
    return is_word ? std::ispunct(static_cast<unsigned char>(value)) != 0
                   : value == column.range.low && (value == 0 || value == -1);
  };
  std::map<std::int64_t, std::vector<std::size_t>> counts;
  std::size_t total = 0;
  const auto note = [&](std::int64_t value, std::size_t row) {
    if (may_be_mark(value)) ++counts.try_emplace(value, tests).first->second[table.tests[row]];
    ++total;
  };
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (!is_word) note(column[row], row);
    for (const char letter : is_word ? column.cells[row]->text : "") note(letter, row);
  }
  Clauses clauses;
  for (const auto& [value, in_test] : counts) {
    const auto [least, most] = std::ranges::minmax_element(in_test);
    const auto ones = static_cast<std::size_t>(std::ranges::count(in_test, 1));
    // In a few examples, only a capital among other signs, or a lone -1, is likely to be a mark.
    const bool looks_special =
        is_word
            ? !std::islower(static_cast<unsigned char>(value)) && total >= 6 * tests &&
                  (tests >= 3 || (kinds <= 6 && std::isupper(static_cast<unsigned char>(value))))
            : value == -1 && value == column.range.low && tests >= 2;
    const bool is_significant = tests >= 6 || (*most == 1 && looks_special);
    const bool is_fixed = *least == *most && (*most <= 4 || tests >= 10) && is_significant &&
                          2 * total >= 3 * tests * *most;
    const Column* scalar =
        *least < *most && tests >= 6 ? equal_scalar(stats, column, table, in_test) : nullptr;
    if (is_word && value == '"') continue;
    const auto add = [&, content = value](std::string_view relation, const auto& limit) {
      const std::string counted =
          is_word ? fmt::format("\"{}\"", static_cast<char>(content)) : std::to_string(content);
      clauses.push_back(fmt::format("count {} in {} {} {}", counted, column.name, relation, limit));
    };
    if (is_fixed) add("=", *least);
    if (scalar != nullptr) add("=", scalar->operand());
    if (is_fixed || scalar != nullptr) continue;
    if (*least == 1 && ones >= (stats.is_large_sample ? 4 : 10)) add(">=", 1);
    // Where chance decides, the largest count is rare, and much rarer than the one below it.
    const auto times_at = [&counted = in_test](std::size_t count) {
      return std::ranges::count(counted, count);
    };
    if (stats.is_large_sample && *most > 0 && times_at(*most) >= 10 &&
        2 * times_at(*most) > times_at(*most - 1) && total > 2 * tests * *most)
      add("<=", *most);
  }
  return clauses;
}

Clauses polygon_properties(const Table& table) {
  // Each corner after the second could have turned the other way.
  constexpr std::size_t kFewTurns = 3;
  const auto is_coordinate = [](const Column& column) {
    return column.type == Type::integer && column.range.low >= -format::kMaxCoordinate &&
           column.range.high <= format::kMaxCoordinate;
  };
  if (table.columns.size() != 2 || !std::ranges::all_of(table.columns, is_coordinate)) return {};
  for (const bool is_clockwise : {false, true}) {
    std::size_t turns = 0;
    const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
      std::vector<format::Edge> corners;
      for (std::size_t row = begin; row < end; ++row)
        corners.emplace_back(table.columns[is_clockwise][row], table.columns[!is_clockwise][row]);
      turns += corners.size() > 3 ? corners.size() - 2 : 0;
      return corners.size() >= 3 && !format::find_bad_corner(corners);
    });
    if (held && turns >= kFewTurns) return {is_clockwise ? "convex, clockwise" : "convex"};
  }
  return {};
}

std::optional<Clauses> graph_properties(const Table& table) {
  if (table.columns.size() < 2) return std::nullopt;
  const Column& from = table.columns[0];
  const Column& to = table.columns[1];
  if (!from.is_index() || !to.is_index() || from.limit != to.limit ||
      from.stays_below != to.stays_below)
    return std::nullopt;
  std::vector<format::Edge> edges;
  for (std::size_t row = 0; row < table.tests.size(); ++row) edges.emplace_back(from[row], to[row]);
  const auto holds = [&](format::GraphRules rules) {
    // A test without edges has no run, and is connected only if it has one vertex.
    std::vector<bool> has_edges(from.limit->cells.size());
    const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
      has_edges[table.tests[begin]] = true;
      return !check_graph(rules, (*from.limit)[table.tests[begin]],
                          std::span(edges).subspan(begin, end - begin));
    });
    for (std::size_t test = 0; test < has_edges.size(); ++test) {
      if (rules.connected && !has_edges[test] && (*from.limit)[test] > 1) return false;
    }
    return held;
  };
  const Comparisons ends = compare(from, to);
  const bool is_ordered = ends.above == 0 || ends.below == 0;
  const bool is_forest = holds({.acyclic = true});
  const bool is_simple = is_forest || holds({.simple = true});
  const bool is_connected = holds({.connected = true});
  // Ranges l <= r look like edges too, but they repeat, or are one element long.
  if (is_ordered && !is_simple && !is_connected) return std::nullopt;
  if (is_ordered && ends.equal > 0) return std::nullopt;
  if (is_ordered && !is_connected && edges.size() < kFewComparisons) return std::nullopt;
  const bool is_dag = !is_forest && !is_ordered && holds({.directed = true, .acyclic = true});
  const bool is_simple_directed = !is_simple && holds({.directed = true, .simple = true});
  Clauses clauses;
  if (is_dag || is_simple_directed) clauses.emplace_back("directed");
  if ((is_simple && !is_forest) || is_simple_directed) clauses.emplace_back("simple");
  if (!is_simple && !is_simple_directed && ends.equal == 0) clauses.emplace_back("loopless");
  if (is_connected) clauses.emplace_back("connected");
  if (is_forest || is_dag) clauses.emplace_back("acyclic");
  // Pairs that follow no rule could also be the cells of a square.
  return clauses.empty() ? std::nullopt : std::optional(clauses);
}

}  // namespace refute::inference
