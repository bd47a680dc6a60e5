// Contest text as words and lines. The testlib proxy embeds this file, so it must stay C++17.
#pragma once

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace refute {

constexpr std::size_t kMaxInputBytes = std::size_t{64} << 20;

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Takes the next word off the front of `rest`; empty at the end.
constexpr std::string_view take_word(std::string_view& rest) {
  std::size_t begin = 0;
  while (begin < rest.size() && is_blank(rest[begin])) ++begin;
  std::size_t end = begin;
  while (end < rest.size() && !is_blank(rest[end])) ++end;
  const std::string_view word = rest.substr(begin, end - begin);
  rest.remove_prefix(end);
  return word;
}

// Takes the next line off the front of `rest`, without its "\n".
constexpr std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  return line;
}

constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::size_t count_tokens(std::string_view text) {
  std::size_t count = 0;
  while (!take_word(text).empty()) ++count;
  return count;
}

constexpr std::string_view without_bom(std::string_view text) {
  return text.substr(text.substr(0, 3) == "\xEF\xBB\xBF" ? 3 : 0);
}

inline std::string with_single_spaces(std::string_view text) {
  std::string words(take_word(text));
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) (words += ' ') += word;
  return words;
}

// The number that the whole of `word` spells.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

inline bool repeats_a_letter(std::string_view word) {
  std::bitset<256> seen;
  for (const unsigned char letter : word) seen.set(letter);
  return seen.count() < word.size();
}

}  // namespace refute
