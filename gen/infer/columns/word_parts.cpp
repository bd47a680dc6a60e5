#include "gen/infer/columns/word_parts.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "gen/text.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxRuns = 11;
constexpr std::size_t kManySquares = 40;
constexpr std::size_t kManyWords = 60;
constexpr std::int64_t kMaxDigits = 18;
constexpr std::int64_t kMostPaddedDigits = 4;
constexpr std::size_t kDigits = 10;

enum class Kind { digit, small, capital, sign };

Kind kind_of(unsigned char letter) {
  if (std::isdigit(letter) != 0) return Kind::digit;
  if (std::islower(letter) != 0) return Kind::small;
  return std::isupper(letter) != 0 ? Kind::capital : Kind::sign;
}

// For each place in the pattern, that run of every word. Empty if the words differ in their kinds.
std::vector<Runs> align_runs(const Column& column) {
  const Runs first = split_into_runs(column.cells.front()->text);
  if (first.size() < 2 || first.size() > kMaxRuns) return {};
  const auto kind = [](std::string_view run) { return kind_of(run[0]); };
  std::vector<Runs> places(first.size());
  for (const Word* cell : column.cells) {
    const Runs runs = split_into_runs(cell->text);
    if (!std::ranges::equal(runs, first, {}, kind, kind)) return {};
    for (std::size_t i = 0; i < runs.size(); ++i) places[i].push_back(runs[i]);
  }
  return places;
}

WordPart describe_letters(const Runs& runs) {
  const auto [shortest, longest] = std::ranges::minmax(runs, {}, &std::string_view::size);
  WordPart part{.range = {std::ssize(shortest), std::ssize(longest)}, .example = runs[0]};
  for (const std::string_view run : runs) part.letters.insert(run.begin(), run.end());
  return part;
}

// A number, if the runs can be one.
WordPart describe_part(const Runs& runs) {
  WordPart text = describe_letters(runs);
  const auto [shortest, longest] = text.range;
  const auto is_padded = [](std::string_view run) { return run.size() > 1 && run[0] == '0'; };
  if (!std::ranges::all_of(text.letters, is_digit) || longest > kMaxDigits ||
      (shortest < longest && std::ranges::any_of(runs, is_padded)))
    return text;
  const auto value = [](std::string_view run) { return *parse_number<std::int64_t>(run); };
  const auto [least, most] = std::ranges::minmax(runs, {}, value);
  return {.range = {value(least), value(most)},
          .digits = shortest == longest && longest > 1 ? runs[0].size() : 0};
}

Runs slices_of(const Column& column, std::size_t start, std::size_t length) {
  Runs slices;
  for (const Word* cell : column.cells) slices.push_back(cell->text.substr(start, length));
  return slices;
}

}  // namespace

Runs split_into_runs(std::string_view word) {
  Runs runs;
  while (!word.empty() && runs.size() <= kMaxRuns) {
    const auto end = std::ranges::find_if(
        word, [&](char letter) { return kind_of(letter) != kind_of(word[0]); });
    word.remove_prefix(runs.emplace_back(word.begin(), end).size());
  }
  return runs;
}

std::vector<WordPart> find_word_parts(const Column& column) {
  std::vector<WordPart> parts;
  std::string text;
  for (const Runs& runs : align_runs(column)) {
    // A few numbers may be equal by chance.
    if (!is_digit(runs[0][0]) && std::ranges::count(runs, runs[0]) == std::ssize(runs)) {
      text += runs[0];
    } else {
      parts.emplace_back(describe_part(runs)).before = std::exchange(text, "");
    }
  }
  if (!parts.empty()) parts.back().after = text;
  return parts;
}

bool are_separated_numbers(std::span<const WordPart> parts) {
  const auto is_separated = [&](const WordPart& part) {
    return part.letters.empty() && part.after.empty() &&
           part.before.size() == (&part == parts.data() ? 0 : 1);
  };
  return parts.size() > 1 && std::ranges::all_of(parts, is_separated);
}

void widen_clock(std::span<WordPart> parts, std::size_t words) {
  const auto fits_clock = [](const WordPart& part) {
    return part.before == ":" && part.digits == 2 && part.range.high < 60;
  };
  const bool starts_with_year = parts[0].range.low >= 1000;
  if (parts.size() > 3 || starts_with_year || !std::ranges::all_of(parts.subspan(1), fits_clock))
    return;
  for (WordPart& part : parts.subspan(1)) part.range = {0, 59};
  Range& hours = parts[0].range;
  if (hours.high > 12 && hours.high < 24) hours = {0, 23};
  // Both kinds of clock have these hours.
  if (hours.high <= 12 && words < kManyWords) hours = {std::min<std::int64_t>(hours.low, 1), 12};
}

std::vector<WordPart> find_square_parts(const Column& column) {
  const std::vector<Runs> places =
      column.range.high == 2 ? align_runs(column) : std::vector<Runs>();
  if (places.empty() || kind_of(places[0][0][0]) == Kind::sign || !is_digit(places[1][0][0]))
    return {};
  WordPart letter = describe_part(places[0]);
  WordPart digit = describe_part(places[1]);
  if (column.cells.size() >= kManySquares) return {letter, digit};
  const char first = kind_of(letter.example[0]) == Kind::small ? 'a' : 'A';
  if (*letter.letters.rbegin() > first + 7 || digit.range.low < 1 || digit.range.high > 8)
    return {};
  for (char file = first; file <= first + 7; ++file) letter.letters.insert(file);
  digit.range = {1, 8};
  return {letter, digit};
}

std::vector<WordPart> find_signed_number(const Column& column) {
  const std::vector<Runs> places = align_runs(column);
  const auto is_sign = [](std::string_view run) { return run == "+" || run == "-"; };
  if (places.size() != 2 || !std::ranges::all_of(places[0], is_sign) || !is_digit(places[1][0][0]))
    return {};
  return {describe_letters(places[0]), describe_part(places[1])};
}

std::vector<WordPart> find_padded_number(const Column& column) {
  if (column.cells.size() < kManyWords || column.range.low < column.range.high ||
      column.range.high > kMostPaddedDigits || column.letters.size() < kDigits ||
      !std::ranges::all_of(column.letters, is_digit))
    return {};
  return {describe_part(slices_of(column, 0, column.range.high))};
}

std::vector<WordPart> find_letters_by_place(const Column& column) {
  if (column.cells.size() < kManyWords || column.range.low < column.range.high ||
      column.cells[0]->text.size() > kMaxRuns)
    return {};
  std::vector<WordPart> parts;
  std::size_t letters = 0;
  for (std::size_t place = 0; place < column.cells[0]->text.size(); ++place)
    letters += parts.emplace_back(describe_letters(slices_of(column, place, 1))).letters.size();
  // No two places may share a letter, because a few words give each place its own by chance.
  return letters == column.letters.size() ? parts : std::vector<WordPart>();
}

std::vector<WordPart> find_marked_parts(const Column& column) {
  if (column.cells.size() < kManyWords || column.range.low < 2) return {};
  Runs starts;
  Runs marks;
  for (const Word* cell : column.cells) {
    starts.push_back(cell->text.substr(0, cell->text.size() - 1));
    marks.push_back(cell->text.substr(cell->text.size() - 1));
  }
  const WordPart start = describe_letters(starts);
  const WordPart mark = describe_letters(marks);
  if (std::ranges::find_first_of(mark.letters, start.letters) != mark.letters.end()) return {};
  return {describe_part(starts), mark};
}

}  // namespace refute::inference
