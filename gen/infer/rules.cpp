#include "gen/infer/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "gen/format/decimal.h"
#include "gen/random.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

// With fewer comparisons than this, an order or a relation may hold by chance.
constexpr std::size_t kFewComparisons = 6;

bool every_run(const Table& table, auto holds) {
  for (std::size_t run = 0; run + 1 < table.runs.size(); ++run) {
    if (table.runs[run] < table.runs[run + 1] && !holds(table.runs[run], table.runs[run + 1]))
      return false;
  }
  return true;
}

// Counts the results of comparing pairs of numbers.
struct Comparisons {
  std::size_t below = 0;
  std::size_t equal = 0;
  std::size_t above = 0;
  std::size_t adjacent = 0;

  void add(std::int64_t left, std::int64_t right) {
    ++(left < right ? below : left == right ? equal : above);
    if (Wide{left} - right == 1 || Wide{right} - left == 1) ++adjacent;
  }
  std::size_t count() const { return below + equal + above; }

  // Empty if the left side was sometimes smaller and sometimes larger.
  std::string relation(bool may_be_strict) const {
    if (below > 0 && above > 0) return "";
    return std::string(below > 0   ? "<"
                       : above > 0 ? ">"
                                   : "") +
           (equal == 0 && may_be_strict ? "" : "=");
  }
};

Comparisons compare(const Column& left, const Column& right) {
  Comparisons compared;
  for (std::size_t row = 0; row < left.cells.size(); ++row) compared.add(left[row], right[row]);
  return compared;
}

bool overlap(const Column& a, const Column& b) {
  return a.range.low < b.range.high && b.range.low < a.range.high;
}

double count_choices(const Column& column) {
  if (column.type == Type::set) return static_cast<double>(column.members.size());
  if (column.type != Type::integer) return 1e4;
  return static_cast<double>(column.range.high) - static_cast<double>(column.range.low) + 1;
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

Clauses row_relations(const Table& table) {
  Clauses clauses;
  for (auto right = table.columns.begin(); right != table.columns.end(); ++right) {
    if (right->type != Type::integer || right->cells.size() < kFewComparisons) continue;
    for (auto left = table.columns.begin(); left != right; ++left) {
      if (left->type != Type::integer || !overlap(*left, *right)) continue;
      const Comparisons compared = compare(*left, *right);
      std::string relation = compared.relation(true);
      const bool could_be_equal =
          compared.adjacent >= kFewComparisons || (left->is_index() && left->limit == right->limit);
      if (relation.empty() && compared.equal == 0 && could_be_equal) relation = "!=";
      if (!relation.empty())
        clauses.push_back(fmt::format("{} {} {}", left->name, relation, right->name));
    }
    // The parents of a tree come before their children.
    const auto looks_back = [&](std::size_t begin, std::size_t end) {
      std::size_t row = begin;
      while (row < end &&
             (*right)[row] <= static_cast<std::int64_t>(row - begin) + right->range.low)
        ++row;
      return row == end;
    };
    if (right->limit != nullptr && right->range.low <= 1 && table.runs.size() > kFewComparisons &&
        every_run(table, looks_back)) {
      clauses.push_back(right->name + (right->range.low == 0 ? " < position" : " <= position"));
    }
  }
  return clauses;
}

Clauses scalar_relations(const ExampleStats& stats, const Column& scalar) {
  Clauses clauses;
  for (const Column* earlier : stats.scalars) {
    if (earlier == &scalar) break;
    const Comparisons compared = compare(*earlier, scalar);
    // A count may shrink, so a value that was always below it must stay below, even if it was far.
    const bool is_under = compared.above == 0
                              ? scalar.is_count && !earlier->is_count
                              : earlier->is_count && (!scalar.is_count || stats.is_large_sample);
    const bool is_tight =
        stats.is_large_sample && overlap(*earlier, scalar) &&
        (compared.equal + compared.adjacent > 0 || !scalar.is_count || !earlier->is_count);
    const std::string relation = compared.relation(is_tight && compared.adjacent > 2);
    if (!relation.empty() &&
        (is_tight || (is_under && scalar.range.low >= 0 && earlier->range.low >= 0))) {
      clauses.push_back(fmt::format(
          "{} {} {}", earlier->name,
          relation == "=" && !is_tight ? (scalar.is_count ? "<=" : ">=") : relation, scalar.name));
    }
  }
  const auto has_parity = [&](const Word* cell) {
    return *cell->number % 2 == scalar.range.low % 2;
  };
  if (stats.is_large_sample && scalar.range.low >= 0 && scalar.range.high - scalar.range.low >= 4 &&
      std::ranges::all_of(scalar.cells, has_parity)) {
    clauses.push_back(fmt::format("{} % 2 = {}", scalar.name, scalar.range.low % 2));
  }
  return clauses;
}

bool is_under_a_count(const ExampleStats& stats, const Column& scalar) {
  return std::ranges::count(stats.scalars, &scalar) > 0 &&
         std::ranges::any_of(stats.scalars, [&](const Column* count) {
           return count->is_count && count != &scalar && compare(scalar, *count).above == 0;
         });
}

Clauses letter_counts(const Column& column, const Table& table, std::size_t tests) {
  constexpr double kMostKinds = 12;
  const bool is_word = column.type == Type::word;
  const double kinds = is_word ? static_cast<double>(column.letters.size()) : count_choices(column);
  if (kinds > kMostKinds || column.type == Type::set || (!is_word && column.limit != nullptr))
    return {};
  std::map<std::int64_t, std::vector<std::size_t>> counts;
  std::size_t total = 0;
  const auto note = [&](std::int64_t value, std::size_t row) {
    ++counts.try_emplace(value, tests).first->second[table.tests[row]];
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
    // With one or two examples, only a capital letter is likely to be a special mark.
    const bool is_significant =
        tests >= 3 || (is_word && *most == 1 && kinds <= 6 && value >= 'A' && value <= 'Z');
    const bool is_fixed = *least == *most && (*most <= 4 || tests >= 10) && is_significant &&
                          total >= 3 * tests * *most;
    if ((!is_fixed && (*least != 1 || ones < 10)) || (is_word && value == '"')) continue;
    const std::string counted =
        is_word ? fmt::format("\"{}\"", static_cast<char>(value)) : std::to_string(value);
    clauses.push_back(
        fmt::format("count {} in {} {} {}", counted, column.name, is_fixed ? "=" : ">=", *least));
  }
  return clauses;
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
