#include "gen/infer/word_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "gen/text.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxParts = 6;
constexpr std::size_t kManySquares = 40;
constexpr std::size_t kWordsForARule = 60;
constexpr std::size_t kMaxDigits = 9;
constexpr std::string_view kDigits = "0123456789";

// Nothing unless the word starts and ends with a number.
std::vector<WordPart> split_into_parts(std::string_view word) {
  std::vector<WordPart> parts;
  while (!word.empty() && parts.size() < kMaxParts) {
    const std::string_view before = word.substr(0, word.find_first_of(kDigits));
    word.remove_prefix(before.size());
    const std::string_view digits = word.substr(0, word.find_first_not_of(kDigits));
    word.remove_prefix(digits.size());
    if (digits.empty() || digits.size() > kMaxDigits || before.empty() != parts.empty() ||
        before.size() > 1 || before == "\"")
      return {};
    const std::int64_t number = *parse_number<std::int64_t>(digits);
    parts.push_back({.before = std::string(before),
                     .range = {number, number},
                     .digits = digits.size(),
                     .has_leading_zero = digits.size() > 1 && digits[0] == '0'});
  }
  return word.empty() ? parts : std::vector<WordPart>();
}

// A few times of day do not show that an hour has 60 minutes.
void widen_clock(std::vector<WordPart>& parts) {
  const auto fits_clock = [](const WordPart& part) {
    return part.before == ":" && part.digits == 2 && part.range.high < 60;
  };
  const bool starts_with_year = parts[0].range.low >= 1000;
  if (parts.size() > 3 || starts_with_year ||
      !std::all_of(parts.begin() + 1, parts.end(), fits_clock))
    return;
  for (WordPart& part : std::span(parts).subspan(1)) part.range = {0, 59};
  if (parts[0].range.high > 12 && parts[0].range.high < 24) parts[0].range = {0, 23};
}

// The most days that February had. Nothing if some word is no date.
std::optional<std::int64_t> days_of_february(const Column& column, std::size_t month_part,
                                             std::size_t day_part) {
  constexpr std::array kDays = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  std::int64_t most = 28;
  for (const Word* cell : column.cells) {
    const std::vector<WordPart> parts = split_into_parts(cell->text);
    const std::int64_t month = parts[month_part].range.low;
    const std::int64_t day = parts[day_part].range.low;
    if (day > kDays.at(month - 1)) return std::nullopt;
    if (month == 2) most = std::max(most, day);
  }
  return most;
}

}  // namespace

std::vector<WordPart> find_word_parts(const Column& column) {
  std::vector<WordPart> parts = split_into_parts(column.cells.front()->text);
  if (parts.size() < 2) return {};
  for (const Word* cell : column.cells) {
    const std::vector<WordPart> found = split_into_parts(cell->text);
    if (found.size() != parts.size()) return {};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      WordPart& part = parts[i];
      part.range = {std::min(part.range.low, found[i].range.low),
                    std::max(part.range.high, found[i].range.high)};
      if (part.digits != found[i].digits) part.digits = 0;
      part.has_leading_zero |= found[i].has_leading_zero;
      if (part.before != found[i].before || (part.has_leading_zero && part.digits == 0)) return {};
    }
  }
  widen_clock(parts);
  for (WordPart& part : parts) {
    if (part.digits == 1) part.digits = 0;
  }
  return parts;
}

std::vector<WordPart> find_square_parts(const Column& column) {
  WordPart letter{.range = {1, 1}};
  WordPart digit{.range = {9, 0}};
  for (const Word* cell : column.cells) {
    const std::string_view text = cell->text;
    if (text.size() != 2 || std::isalpha(static_cast<unsigned char>(text[0])) == 0 ||
        !is_digit(text[1]))
      return {};
    letter.letters.insert(text[0]);
    const std::int64_t number = text[1] - '0';
    digit.range = {std::min(digit.range.low, number), std::max(digit.range.high, number)};
  }
  if (column.cells.size() >= kManySquares) return {letter, digit};
  const char first = std::islower(static_cast<unsigned char>(*letter.letters.begin())) ? 'a' : 'A';
  if (*letter.letters.rbegin() > first + 7 || digit.range.low < 1 || digit.range.high > 8)
    return {};
  for (char file = first; file <= first + 7; ++file) letter.letters.insert(file);
  digit.range = {1, 8};
  return {letter, digit};
}

std::vector<WordPart> find_marked_parts(const Column& column) {
  if (column.cells.size() < kWordsForARule || column.range.low < 2) return {};
  WordPart rest{.range = {column.range.low - 1, column.range.high - 1}};
  WordPart mark{.range = {1, 1}};
  std::optional<Range> numbers = Range{INT64_MAX, 0};
  for (const Word* cell : column.cells) {
    const std::string_view start = cell->text.substr(0, cell->text.size() - 1);
    rest.letters.insert(start.begin(), start.end());
    mark.letters.insert(cell->text.back());
    const std::optional<std::int64_t> number = parse_number<std::int64_t>(start);
    if (!number || *number < 0 || std::to_string(*number) != start) numbers.reset();
    if (numbers) numbers = {std::min(numbers->low, *number), std::max(numbers->high, *number)};
  }
  if (std::ranges::find_first_of(mark.letters, rest.letters) != mark.letters.end()) return {};
  return {numbers ? WordPart{.range = *numbers} : rest, mark};
}

Clauses days_in_month(const Column& column, const Clauses& names) {
  const std::vector<WordPart>& parts = column.parts;
  const auto part_up_to = [&](std::int64_t last) -> std::size_t {
    const auto fits = [&](const WordPart& part) {
      return part.range.low == 1 && part.range.high == last;
    };
    return std::ranges::find_if(parts, fits) - parts.begin();
  };
  const std::size_t month = part_up_to(12);
  const std::size_t day = part_up_to(31);
  if (column.cells.size() < kWordsForARule || std::max(month, day) == parts.size()) return {};
  const std::optional<std::int64_t> february = days_of_february(column, month, day);
  if (!february) return {};
  return {fmt::format("{0} <= 30 + ({1} + {1}/8) % 2", names[day], names[month]),
          fmt::format("{} <= {} + 3*|{} - 2|", names[day], *february, names[month])};
}

}  // namespace refute::inference
