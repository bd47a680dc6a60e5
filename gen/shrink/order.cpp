#include <algorithm>
#include <utility>

#include "gen/shrink/shrink.h"
#include "gen/text.h"

namespace refute {
namespace {

// '.' is a grid's empty cell, and with '-' before the digits -9 is simpler than 10.
int class_of(char c) {
  if (c == '.') return 0;
  if (c == '-') return 1;
  if (is_digit(c)) return 2;
  if (c >= 'a' && c <= 'z') return 3;
  if (c >= 'A' && c <= 'Z') return 4;
  return 5;
}

bool has_smaller_values(std::string_view a, std::string_view b) {
  while (!a.empty()) {
    const std::string_view ours = take_word(a);
    const std::string_view theirs = take_word(b);
    if (ours.size() != theirs.size()) return ours.size() < theirs.size();
    if (ours != theirs) {
      return std::ranges::lexicographical_compare(ours, theirs, is_simpler_character);
    }
  }
  return false;
}

}  // namespace

bool is_simpler_character(char a, char b) {
  return std::pair(class_of(a), static_cast<unsigned char>(a)) <
         std::pair(class_of(b), static_cast<unsigned char>(b));
}

bool is_smaller(std::string_view a, std::string_view b) {
  const std::pair ours(count_tokens(a), a.size());
  const std::pair theirs(count_tokens(b), b.size());
  return ours != theirs ? ours < theirs : has_smaller_values(a, b);
}

}  // namespace refute
