#include "gen/infer/layout/sentinels.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "gen/text.h"

namespace refute::inference {
namespace {

std::string text_of(Line line) {
  return fmt::to_string(fmt::join(std::views::transform(line, &Word::text), " "));
}

bool has_words(Line line, std::string_view words) {
  return std::ranges::all_of(line,
                             [&](const Word& word) { return take_word(words) == word.text; }) &&
         words.empty();
}

// Such as `0`, `-1`, `0.0`, `#`, `()` or `END`.
bool is_usual_end_mark(const Word& word) {
  if (word.number) return *word.number <= 0;
  const auto is_sign_or_zero = [](unsigned char c) { return c == '0' || std::ispunct(c) != 0; };
  const auto is_capital = [](unsigned char c) { return std::isupper(c) != 0; };
  return word.text.size() <= 4 &&
         (std::ranges::all_of(word.text, is_sign_or_zero) ||
          std::ranges::all_of(word.text, is_capital) || word.text.starts_with("-1") ||
          word.text == "end" || word.text == "quit");
}

bool has_only_end_marks(Line line) { return std::ranges::all_of(line, is_usual_end_mark); }

// `...#` below `#..#` is the last row of a map.
bool ends_in_a_map(Lines lines) {
  const auto is_row = [&](Line line) {
    return line.size() == 1 && line[0].text.size() == lines.back()[0].text.size() &&
           std::ranges::all_of(line[0].text, [](unsigned char c) { return std::ispunct(c) != 0; });
  };
  return lines.size() > 1 && std::ranges::all_of(lines.last(2), is_row);
}

}  // namespace

std::optional<std::string> find_last_sentinel(std::span<const Lines> examples) {
  const Lines first = examples.front();
  if (examples.size() < 3 && (!has_only_end_marks(first.back()) || ends_in_a_map(first)))
    return std::nullopt;
  std::string last = text_of(first.back());
  const auto ends_alike = [&](Lines lines) { return has_words(lines.back(), last); };
  return std::ranges::all_of(examples, ends_alike) ? std::optional(last) : std::nullopt;
}

std::optional<std::string> find_next_sentinel(Lines lines) {
  const auto found = std::ranges::find_if(lines, has_only_end_marks);
  if (found == lines.end() || ends_in_a_map({lines.begin(), found + 1})) return std::nullopt;
  return text_of(*found);
}

std::optional<std::int64_t> find_line(Lines lines, std::string_view sentinel) {
  const auto found =
      std::ranges::find_if(lines, [&](Line line) { return has_words(line, sentinel); });
  return found == lines.end() ? std::nullopt : std::optional(found - lines.begin());
}

}  // namespace refute::inference
