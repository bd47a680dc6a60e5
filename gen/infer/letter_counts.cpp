#include "gen/infer/letter_counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>

#include "gen/infer/rules.h"
#include "gen/text.h"

namespace refute::inference {
namespace {

using format::Type;

// An earlier scalar that has these values in the tests, or null.
const Column* equal_scalar(const ExampleStats& stats, const Column& column, const Table& table,
                           std::span<const std::size_t> in_test) {
  for (const Column* scalar : stats.scalars_before(column, table)) {
    const auto is_equal = [](const Word* cell, std::size_t count) {
      return cell->number == static_cast<std::int64_t>(count);
    };
    if (std::ranges::equal(scalar->cells, in_test, is_equal)) return scalar;
  }
  return nullptr;
}

}  // namespace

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
    const std::string counted = write_content(value, is_word);
    const auto add = [&](std::string_view relation, const auto& limit) {
      clauses.push_back(fmt::format("count {} in {} {} {}", counted, column.name, relation, limit));
    };
    if (is_fixed) add("=", *least);
    if (scalar != nullptr) add("=", scalar->operand());
    if (is_fixed || scalar != nullptr) continue;
    // Of two or three kinds, each is seldom rare, so fewer tests with a single one are enough.
    if (*least == 1 && ones >= (kinds <= 3 && stats.is_large_sample ? 4 : 10)) add(">=", 1);
    // Where chance decides, the largest count is rare, and much rarer than the one below it.
    const auto times_at = [&tallies = in_test](std::size_t count) {
      return std::ranges::count(tallies, count);
    };
    if (stats.is_large_sample && kinds <= 6 && *most > 1 && times_at(*most) >= 10 &&
        2 * times_at(*most) > times_at(*most - 1) && total > 2 * tests * *most)
      add("<=", *most);
  }
  return clauses;
}

Clauses letter_counts_of_each_word(const ExampleStats& stats, const Column& column) {
  // Where chance decides, a letter that often comes once is sometimes missing.
  constexpr std::ptrdiff_t kManySingles = 20;
  if (!stats.is_large_sample || column.type != Type::word || column.limit != nullptr ||
      column.range.low == column.range.high || !column.parts.empty() ||
      !value_rules(column).empty())
    return {};
  Clauses clauses;
  for (const char letter : column.letters) {
    const auto counts = column.cells | std::views::transform([&](const Word* cell) {
                          return std::ranges::count(cell->text, letter);
                        });
    if (letter == '"' || column.letters.size() < 2 || std::ranges::find(counts, 0) != counts.end())
      continue;
    const std::ptrdiff_t singles = std::ranges::count(counts, 1);
    if (singles < kManySingles) continue;
    clauses.push_back(fmt::format("count {} in {} {} 1", write_content(letter, true), column.name,
                                  singles == std::ssize(counts) ? "=" : ">="));
  }
  return clauses;
}

Clauses no_leading_zero(const Column& column) {
  constexpr std::ptrdiff_t kLeastDigits = 8;
  constexpr std::ptrdiff_t kManyZeros = 10;
  const bool is_binary = column.letters == std::set{'0', '1'};
  if (column.type != Type::word || !column.parts.empty() ||
      (!is_binary && std::ranges::count_if(column.letters, is_digit) < kLeastDigits))
    return {};
  const auto zeros_at = [&](std::size_t place) {
    return std::ranges::count_if(column.cells, [&](const Word* cell) {
      return place < cell->text.size() && cell->text[place] == '0';
    });
  };
  if (zeros_at(0) > 0 || zeros_at(1) < kManyZeros) return {};
  return {column.name + "[1] != \"0\""};
}

}  // namespace refute::inference
