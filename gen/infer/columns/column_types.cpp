// Finds what one column holds: numbers, words or members of a set.
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "gen/format/decimal.h"
#include "gen/infer/columns/example_stats.h"
#include "gen/infer/columns/vocabularies.h"
#include "gen/infer/columns/word_parts.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

constexpr std::size_t kFewMembers = 12;
constexpr std::size_t kMaxMembers = 64;
constexpr std::size_t kKeptMembers = 201;
constexpr std::size_t kWordsForAPattern = 20;
constexpr int kLongestCode = 8;

// Nothing unless `measure` gives a 64-bit number for every cell.
std::optional<Range> range_by(const Column& column, auto measure) {
  std::optional<Range> range;
  for (const Word* cell : column.cells) {
    const std::optional<format::Wide> value = measure(*cell);
    if (!value || !format::kInt64.contains(*value)) return std::nullopt;
    const std::int64_t number = format::narrow(*value);
    range = range ? Range{std::min(range->low, number), std::max(range->high, number)}
                  : Range{number, number};
  }
  return range;
}

// A length of `scale * count + offset` letters.
struct Length {
  Column* count = nullptr;
  std::int64_t scale = 1;
  std::int64_t offset = 0;
};

Length find_length(const Column& column, Table& table, std::span<Column* const> scalars) {
  const auto explains = [&](Length length, bool is_in_same_round) {
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
      const Wide count = (*length.count)[is_in_same_round ? row : table.tests[row]];
      if (std::ssize(column.cells[row]->text) != count * length.scale + length.offset) return false;
    }
    return true;
  };
  const bool varies = column.range.low < column.range.high;
  std::vector<std::pair<int, int>> formulas = {{1, 0}, {2, 0}, {1, -1}, {1, 1}, {2, 1}};
  // As in n codes of six bits, with no space between them.
  for (int scale = 3; scale <= kLongestCode && varies && column.cells.size() >= kFewMembers;
       ++scale)
    formulas.emplace_back(scale, 0);
  for (const auto& [scale, offset] : formulas) {
    // The less usual lengths need more than one example.
    const bool is_plain = scale == 1 && offset == 0;
    if (!is_plain && !varies && (table.tests.back() == 0 || column.range.high < 4)) break;
    for (Column& before : table.columns) {
      if (&before == &column) break;
      const Length length{&before, scale, offset};
      if ((before.type == Type::integer ||
           (before.is_free_word() && is_plain && varies && column.cells.size() >= kFewMembers)) &&
          explains(length, true))
        return length;
    }
    for (std::size_t i = 0; table.opener != nullptr && i < table.opener->columns.size(); ++i) {
      const Length length{&table.opener->columns[i], scale, offset};
      if (length.count->type == Type::integer && explains(length, true)) return length;
    }
    // A number explains a length better than an earlier word of that length does.
    for (const Type type : {Type::integer, Type::word}) {
      for (Column* scalar : std::views::reverse(scalars)) {
        const Length length{scalar, scale, offset};
        if (scalar->type == type && (type == Type::integer || (is_plain && varies)) &&
            explains(length, false))
          return length;
      }
    }
  }
  return {};
}

void analyze_words(Column& column, Length length, Structure structure) {
  column.type = Type::word;
  column.limit = length.count;
  column.length_scale = length.scale;
  column.length_offset = length.offset;
  if (length.count != nullptr) length.count->is_count = true;
  std::set<std::string_view> members;
  std::array<bool, 256> is_seen{};
  for (const Word* cell : column.cells) {
    for (const unsigned char letter : cell->text) {
      if (!std::exchange(is_seen[letter], true)) column.letters.insert(static_cast<char>(letter));
    }
    if (members.size() < kKeptMembers) members.insert(cell->text);
  }
  column.members.insert(members.begin(), members.end());
  if (length.count != nullptr || column.range.high == 1 || column.letters.contains('"')) return;
  std::vector<WordPart> parts = find_word_parts(column);
  if (are_separated_numbers(parts)) {
    widen_clock(parts, column.cells.size());
    column.parts = std::move(parts);
    return;
  }
  const std::vector<std::string> vocabulary = vocabulary_of(members);
  // Many examples show the whole set, and the problem may use only a part of the usual one.
  const bool is_complete =
      column.cells.size() >= (members.size() <= kFewMembers ? 4 : 10) * members.size();
  if (column.cells.size() < 10 * vocabulary.size())
    column.members.insert(vocabulary.begin(), vocabulary.end());
  // Many words of only a few letters are rather the rows of a grid.
  const std::size_t most_members = column.letters.size() > kFewMembers ? kMaxMembers : kFewMembers;
  if (!vocabulary.empty() || (is_complete && members.size() <= most_members)) {
    column.type = Type::set;
    return;
  }
  if (structure == Structure::guessed && members.size() >= kWordsForAPattern)
    column.parts = std::move(parts);
  for (const auto find : {find_square_parts, find_signed_number, find_padded_number,
                          find_letters_by_place, find_marked_parts}) {
    if (column.parts.empty()) column.parts = find(column);
  }
}

// Numbers such as 1010011 are more likely to be bits than to be decimal by chance.
bool are_bits(const Column& column) {
  std::size_t telling_digits = 0;
  for (const Word* cell : column.cells) {
    if (cell->text.find_first_not_of("01") != std::string_view::npos) return false;
    // A power of ten says nothing.
    if (std::ranges::count(cell->text, '1') > 1) telling_digits += cell->text.size() - 1;
  }
  return telling_digits >= 5 && column.range.high >= 4;
}

void find_type(Column& column, Table& table, std::span<Column* const> scalars,
               Structure structure) {
  const Range lengths =
      range_by(column, [](const Word& word) { return word.text.size(); }).value_or(Range());
  const auto integers = range_by(column, [](const Word& word) { return word.number; });
  column.range = lengths;
  Length length = column.cells.empty() ? Length() : find_length(column, table, scalars);
  // A row of digits is a word if a number gives its length, and that is unlikely to be by chance.
  const bool is_unusual = length.scale > 1 || length.offset != 0;
  const bool is_accident =
      lengths.high < 3 ||
      (lengths.high < 5 && (!integers || column.cells.size() < 3 || is_unusual));
  const auto is_real = [](const Word* cell) {
    return format::parse_scaled(cell->text, format::count_decimals(cell->text)).has_value();
  };
  if (length.count != nullptr &&
      (integers || std::ranges::all_of(column.cells, is_real) ? is_accident : lengths.high == 1))
    length = {};
  if (length.count != nullptr || are_bits(column)) return analyze_words(column, length, structure);
  if (integers) {
    column.range = *integers;
    return;
  }
  const auto is_integer = [](const Word* word) { return format::is_integer(word->text); };
  if (std::ranges::all_of(column.cells, is_integer) && lengths.high < 1'000'000) {
    column.type = Type::big_integer;
    return;
  }
  for (const Word* cell : column.cells)
    column.decimals = std::max(column.decimals, format::count_decimals(cell->text));
  const auto reals = range_by(
      column, [&](const Word& word) { return format::parse_scaled(word.text, column.decimals); });
  if (!reals || column.decimals == 0 || column.decimals > format::kMaxDecimals)
    return analyze_words(column, {}, structure);
  column.type = Type::real;
  column.range = *reals;
}

}  // namespace

void find_types(Table& table, std::span<Column* const> scalars, Structure structure) {
  for (Column& column : table.columns) find_type(column, table, scalars, structure);
}

}  // namespace refute::inference
