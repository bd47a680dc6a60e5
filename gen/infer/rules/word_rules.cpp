#include "gen/infer/rules/word_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/column_rules.h"
#include "gen/text.h"

namespace refute::inference {
namespace {

bool is_whole_word(const Column& column) {
  return column.type == format::Type::word && column.parts.empty() && column.letters.size() > 1 &&
         !holds_balanced_brackets(column);
}

// Whether the letter never stands at this end of a word, but often next to it. `inwards` is 1 or
// -1.
bool is_kept_from_end(const Column& column, char letter, int inwards) {
  std::size_t next_to_end = 0;
  for (const Word* cell : column.cells) {
    const std::size_t end = inwards > 0 ? 0 : cell->text.size() - 1;
    if (cell->text[end] == letter) return false;
    next_to_end += cell->text.size() > 1 && cell->text[end + inwards] == letter;
  }
  return next_to_end >= kExpectedBreaks;
}

}  // namespace

Clauses distinct_letters(const Column& column) {
  if (!is_whole_word(column)) return {};
  std::size_t pairs = 0;
  for (const Word* cell : column.cells) {
    if (repeats_a_letter(cell->text)) return {};
    pairs += cell->text.size() * (cell->text.size() - 1) / 2;
  }
  return pairs >= kExpectedBreaks * column.letters.size() ? Clauses{"distinct letters"} : Clauses();
}

Clauses first_letters(const ExampleStats& stats, const Column& column, const Table& table) {
  if (!stats.is_large_sample || !is_whole_word(column)) return {};
  const char first = *column.letters.begin();
  const bool has_no_gap = *column.letters.rbegin() - first + 1 == std::ssize(column.letters);
  if ((first != 'a' && first != 'A') || !has_no_gap) return {};
  std::vector<std::int64_t> highest(stats.test_count);
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    std::int64_t& in_test = highest[table.tests[row]];
    in_test =
        std::max<std::int64_t>(in_test, std::ranges::max(column.cells[row]->text) - first + 1);
  }
  for (const Column* scalar : stats.scalars_before(column, table)) {
    Comparisons own;
    Comparisons mixed;
    for (std::size_t test = 0; test < highest.size(); ++test) {
      own.add(highest[test], (*scalar)[test]);
      mixed.add(highest[unrelated_row(test, highest.size())], (*scalar)[test]);
    }
    if (own.above == 0 && std::min(own.equal, mixed.above) >= kExpectedBreaks)
      return {fmt::format("first {} letters", scalar->operand())};
  }
  return {};
}

Clauses letters_never_at_ends(const Column& column) {
  constexpr std::size_t kLettersOfAMap = 12;
  if (!is_whole_word(column)) return {};
  Clauses clauses;
  for (const char letter : column.letters) {
    // Other letters miss the ends only because a generator takes its words from a list. In a word
    // of a given length and of few letters, a sign is rather the content of a cell.
    const bool is_sign = std::ispunct(static_cast<unsigned char>(letter)) != 0 && letter != '"' &&
                         (column.limit == nullptr || column.letters.size() > kLettersOfAMap);
    const auto add = [&](const std::string& place) {
      clauses.push_back(
          fmt::format("{}[{}] != {}", column.name, place, write_content(letter, true)));
    };
    if ((is_sign || letter == '0') && is_kept_from_end(column, letter, 1)) add("1");
    if (is_sign && is_kept_from_end(column, letter, -1)) add(column.operand());
  }
  return clauses;
}

Clauses equal_lengths(const Column& column, const Table& table) {
  constexpr std::size_t kManyLists = 12;
  if (!column.is_free_word() || column.range.low == column.range.high) return {};
  std::size_t lists = 0;
  const bool held = every_run(table, [&](std::size_t begin, std::size_t end) {
    lists += end - begin > 1;
    return std::ranges::all_of(std::views::iota(begin, end),
                               [&](std::size_t row) { return column[row] == column[begin]; });
  });
  if (!held || lists < kManyLists) return {};
  return {fmt::format("{0}*(position-1) = (sum {0})", column.operand())};
}

Clauses letter_counts_of_each_word(const ExampleStats& stats, const Column& column) {
  // Where chance decides, a letter that often comes once is sometimes missing.
  constexpr std::ptrdiff_t kManySingles = 20;
  if (!stats.is_large_sample || !is_whole_word(column) || column.limit != nullptr ||
      column.range.low == column.range.high)
    return {};
  Clauses clauses;
  for (const char letter : column.letters) {
    const auto counts = column.cells | std::views::transform([&](const Word* cell) {
                          return std::ranges::count(cell->text, letter);
                        });
    if (letter == '"' || std::ranges::find(counts, 0) != counts.end()) continue;
    const std::ptrdiff_t singles = std::ranges::count(counts, 1);
    if (singles < kManySingles) continue;
    clauses.push_back(fmt::format("count {} in {} {} 1", write_content(letter, true), column.name,
                                  singles == std::ssize(counts) ? "=" : ">="));
  }
  return clauses;
}

}  // namespace refute::inference
