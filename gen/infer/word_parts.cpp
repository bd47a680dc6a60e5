#include "gen/infer/word_parts.h"

#include <algorithm>
#include <cctype>

#include "gen/text.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxParts = 6;
constexpr std::size_t kManySquares = 40;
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

}  // namespace refute::inference
