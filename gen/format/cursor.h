// Walks through an input word by word, knowing where its lines end.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "gen/format/syntax.h"
#include "gen/text.h"

namespace refute::format {

class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text), later_(text), line_(text.substr(0, 0)) {}

  // What is left of the present line or, between lines, the next one that is not blank.
  std::string_view line() {
    while (!in_line_ && line_.empty() && !later_.empty()) line_ = trim_end(take_line(later_));
    while (!in_word_ && !line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
    return line_;
  }

  std::string_view peek() {
    std::string_view rest = line();
    return in_word_ && (rest.empty() || is_blank(rest[0])) ? rest.substr(0, 0) : take_word(rest);
  }

  // `piece` is the start of line().
  void take(std::string_view piece) {
    line_.remove_prefix(piece.size());
    in_line_ = true;
    ++taken_;
  }

  // Inside a word that is made of parts, no blank is passed over.
  void set_in_word(bool in_word) { in_word_ = in_word; }

  // False if the line goes on. A line of which nothing was taken is left for the next reader.
  bool end_line() {
    if (in_line_ && !line_.empty()) return false;
    in_line_ = false;
    return true;
  }

  std::size_t taken() const { return taken_; }
  const char* here() const { return line_.data(); }

  std::string describe_next() {
    if (!peek().empty()) return cite(peek());
    if (in_word_) return "the end of the word";
    return in_line_ ? "the end of the line" : "the end of the input";
  }

  Place place(const char* at) const {
    const std::string_view before(text_.data(), at);
    return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
            before.size() - (before.rfind('\n') + 1) + 1};
  }

 private:
  std::string_view text_;
  std::string_view later_;  // the lines after `line_`
  std::string_view line_;
  bool in_line_ = false;
  bool in_word_ = false;
  std::size_t taken_ = 0;
};

}  // namespace refute::format
