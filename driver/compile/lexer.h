// Splits C, C++, Java or Kotlin into tokens, roughly.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

#include "gen/text.h"

namespace refute {

inline bool is_name_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || c == '.' || byte >= 0x80;
}

// Names, quoted literals and single marks, without comments.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(without_bom(source)) {}

  // Empty at the end.
  std::string_view next() {
    for (;;) {
      while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
      if (rest_.starts_with("//")) {
        take_line(rest_);
      } else if (rest_.starts_with("/*")) {
        take(std::min(rest_.find("*/", 2), rest_.size()) + 2);
      } else {
        return take(token_length());
      }
    }
  }

  std::string_view rest_of_line() { return take_line(rest_); }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return token;
  }

  std::size_t token_length() const {
    if (rest_.empty()) return 0;
    std::size_t length = 1;
    const char first = rest_.front();
    if (first == '"' || first == '\'') {
      while (length < rest_.size() && rest_[length] != first && rest_[length] != '\n') {
        length += rest_[length] == '\\' ? 2 : 1;
      }
      return length + 1;
    }
    // In a number, an apostrophe separates digits.
    const bool is_number = is_digit(first);
    while (is_name_character(first) && length < rest_.size() &&
           (is_name_character(rest_[length]) || (is_number && rest_[length] == '\''))) {
      ++length;
    }
    return length;
  }

  std::string_view rest_;
};

}  // namespace refute
