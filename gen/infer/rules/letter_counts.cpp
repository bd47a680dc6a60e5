#include "gen/infer/rules/letter_counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/column_rules.h"

namespace refute::inference {
namespace {

using format::Type;

// Such as `= k`, `>= k` or `= n/2`: how the counts of the tests compare with an earlier scalar.
std::optional<std::string> limit_from_scalar(const ExampleStats& stats, const Column& column,
                                             const Table& table,
                                             std::span<const std::size_t> in_test) {
  std::optional<std::string> bound;
  for (const Column* scalar : stats.scalars_before(column, table)) {
    Comparisons whole;
    Comparisons half;
    Comparisons mixed;
    for (std::size_t test = 0; test < in_test.size(); ++test) {
      whole.add(in_test[test], (*scalar)[test]);
      half.add(2 * in_test[test], (*scalar)[test]);
      mixed.add(in_test[unrelated_row(test, in_test.size())], (*scalar)[test]);
    }
    if (whole.relation(false) == "=") return "= " + scalar->operand();
    if (half.relation(false) == "=") return "= " + scalar->operand() + "/2";
    if (stats.is_large_sample && !scalar->is_count && whole.below == 0 &&
        std::min(whole.equal, mixed.below) >= 2 * kFewComparisons)
      bound = ">= " + scalar->operand();
  }
  return bound;
}

}  // namespace

Clauses letter_counts(const ExampleStats& stats, const Column& column, const Table& table) {
  const std::size_t tests = stats.test_count;
  constexpr double kMostKinds = 12;
  const bool is_word = column.type == Type::word;
  const bool has_marks = column.limit == nullptr || (column.is_parent && column.range.low < 1);
  if (!is_word && (column.type != Type::integer || !has_marks)) return {};
  const double kinds = is_word ? static_cast<double>(column.letters.size()) : count_choices(column);
  if (kinds < 2 || holds_balanced_brackets(column)) return {};
  // Among many kinds in a few examples, only the odd ones out are likely to be marks.
  const auto may_be_mark = [&](std::int64_t value) {
    if (column.is_parent) return value == column.range.low;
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
    // In a few examples, only a capital among other signs, or a lone -1, is likely to be a mark.
    const bool looks_special =
        is_word
            ? !std::islower(static_cast<unsigned char>(value)) && total >= 6 * tests &&
                  (tests >= 3 || (kinds <= 6 && std::isupper(static_cast<unsigned char>(value))))
            : value == -1 && value == column.range.low && tests >= 2;
    const bool is_significant = tests >= 6 || (*most == 1 && looks_special);
    const bool is_fixed = *least == *most && (*most <= 4 || tests >= 10) && is_significant &&
                          2 * total >= 3 * tests * *most;
    if (is_word && value == '"') continue;
    const auto add = [&](const std::string& limit) {
      clauses.push_back(
          fmt::format("count {} in {} {}", write_content(value, is_word), column.name, limit));
    };
    const std::optional<std::string> by_scalar =
        *least < *most && tests >= 6 ? limit_from_scalar(stats, column, table, in_test)
                                     : std::nullopt;
    if (is_fixed) add(fmt::format("= {}", *least));
    if (by_scalar) add(*by_scalar);
    if (is_fixed || (by_scalar && by_scalar->starts_with('='))) continue;
    const auto times_at = [&tallies = in_test](std::size_t count) {
      return std::ranges::count(tallies, count);
    };
    // Of two or three kinds, each is seldom rare, so fewer tests with a single one are enough.
    const std::ptrdiff_t many = *least == 1 && kinds <= 3 && stats.is_large_sample ? 4 : 10;
    if ((*least == 1 || (*least > 1 && *least <= 3 && kinds <= 3)) && !by_scalar &&
        times_at(*least) >= many)
      add(fmt::format(">= {}", *least));
    // Where chance decides, the largest count is rare, and much rarer than the one below it.
    if (stats.is_large_sample && kinds <= 6 && times_at(*most) >= 10 &&
        2 * times_at(*most) > times_at(*most - 1) && total > 2 * tests * *most)
      add(fmt::format("<= {}", *most));
  }
  return clauses;
}

}  // namespace refute::inference
