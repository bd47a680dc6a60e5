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

// With fewer comparisons than this, an order or a relation is no news.
constexpr std::size_t kFewComparisons = 6;

bool every_run(const Table& table, auto holds) {
  for (std::size_t run = 0; run + 1 < table.runs.size(); ++run) {
    if (table.runs[run] < table.runs[run + 1] && !holds(table.runs[run], table.runs[run + 1]))
      return false;
  }
  return true;
}

// How the left sides of some comparisons stood to the right ones.
struct Tally {
  std::size_t below = 0;
  std::size_t equal = 0;
  std::size_t above = 0;
  std::size_t adjacent = 0;

  void add(std::int64_t left, std::int64_t right) {
    ++(left < right ? below : left == right ? equal : above);
    if (Wide{left} - right == 1 || Wide{right} - left == 1) ++adjacent;
  }
  std::size_t count() const { return below + equal + above; }

  // Empty if they went both ways.
  std::string relation(bool may_be_strict) const {
    if (below > 0 && above > 0) return "";
    return std::string(below > 0   ? "<"
                       : above > 0 ? ">"
                                   : "") +
           (equal == 0 && may_be_strict ? "" : "=");
  }
};

Tally compare(const Column& left, const Column& right) {
  Tally tally;
  for (std::size_t row = 0; row < left.cells.size(); ++row) tally.add(left[row], right[row]);
  return tally;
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
  Tally steps;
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
    return std::find(seen.begin(), seen.end(), false) == seen.end();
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
    std::sort(hashes.begin(), hashes.end());
    return std::adjacent_find(hashes.begin(), hashes.end()) == hashes.end();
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
      const Tally tally = compare(*left, *right);
      std::string relation = tally.relation(true);
      const bool could_be_equal =
          tally.adjacent >= kFewComparisons || (left->is_index() && left->limit == right->limit);
      if (relation.empty() && tally.equal == 0 && could_be_equal) relation = "!=";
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

Clauses scalar_relations(const Survey& survey, const Column& scalar) {
  Clauses clauses;
  for (const Column* earlier : survey.scalars) {
    if (earlier == &scalar) break;
    const Tally tally = compare(*earlier, scalar);
    // A count may shrink, so what stayed under one is kept there even if it never came near.
    const bool is_under = tally.above == 0
                              ? scalar.is_count && !earlier->is_count
                              : earlier->is_count && (!scalar.is_count || survey.is_ample);
    const bool is_tight =
        survey.is_ample && overlap(*earlier, scalar) &&
        (tally.equal + tally.adjacent > 0 || !scalar.is_count || !earlier->is_count);
    const std::string relation = tally.relation(is_tight && tally.adjacent > 2);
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
  if (survey.is_ample && scalar.range.low >= 0 && scalar.range.high - scalar.range.low >= 4 &&
      std::all_of(scalar.cells.begin(), scalar.cells.end(), has_parity)) {
    clauses.push_back(fmt::format("{} % 2 = {}", scalar.name, scalar.range.low % 2));
  }
  return clauses;
}

bool is_under_a_count(const Survey& survey, const Column& scalar) {
  return std::count(survey.scalars.begin(), survey.scalars.end(), &scalar) > 0 &&
         std::any_of(survey.scalars.begin(), survey.scalars.end(), [&](const Column* count) {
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
    const auto [least, most] = std::minmax_element(in_test.begin(), in_test.end());
    const auto ones = static_cast<std::size_t>(std::count(in_test.begin(), in_test.end(), 1));
    // In one or two examples only a capital stands out as a mark.
    const bool is_telling =
        tests >= 3 || (is_word && *most == 1 && kinds <= 6 && value >= 'A' && value <= 'Z');
    const bool is_fixed = *least == *most && *most <= 4 && is_telling && total >= 3 * tests * *most;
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
  const Tally ends = compare(from, to);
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
  // Pairs that keep no rule at all may as well be cells of a square.
  return clauses.empty() ? std::nullopt : std::optional(clauses);
}

}  // namespace refute::inference
