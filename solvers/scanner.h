// Reads lines of small numbers, and names the place of the first fault.
//
// Strict about which numbers share a line, because solutions read by lines. Tolerant of what
// editors add: a byte order mark, CRLF, tabs, extra spaces, blank lines, no final newline.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "solvers/input_error.h"

namespace refute {

template <class Value>
using Parsed = std::variant<Value, InputError>;

// Every reading function throws an InputError; `parse_with` catches it.
class Scanner {
 public:
  explicit Scanner(std::string_view text);

  // Moves to the next line that is not blank; the current one must have been ended.
  void begin_line();
  int read_number(std::string_view name, int low, int high);
  // `contents` says what the line should hold.
  void end_line(std::string_view contents);
  void end_input(std::string_view last_part);

  // A whole line of a grid, each cell in 0..high, where high is one digit.
  void read_row(std::span<std::uint16_t> cells, int high);

  // For a caller's own fast path: the text ahead, and a way past the lines that it has read there.
  std::string_view rest() const { return {at_, end_}; }
  void skip_to(std::string_view rest) { at_ = rest.data(); }

  // Reports an error at a word, counted from 0, of the line that was begun last.
  [[noreturn]] void fail_at_word(int word, std::string message) const;

 private:
  bool read_plain_row(std::span<std::uint16_t> cells, int high);
  void skip_spaces();
  std::string_view word_ahead() const;
  std::string describe_ahead() const;
  [[noreturn]] void fail(std::string message) const;

  const char* begin_;
  const char* end_;
  const char* line_;
  const char* at_;
};

template <class Value>
Parsed<Value> parse_with(Value (*read)(Scanner&), std::string_view text) {
  try {
    Scanner scanner(text);
    return read(scanner);
  } catch (const InputError& error) {
    return error;
  }
}

// Eight bytes, the first in the lowest bits.
inline std::uint64_t load_eight(const void* bytes) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  std::uint64_t eight = 0;
  std::memcpy(&eight, bytes, sizeof eight);
  return eight;
}

}  // namespace refute
