// Inputs as a judge writes them: one space between the words of a line.
#pragma once

#include <string>
#include <string_view>

#include "gen/format/reader.h"

namespace refute::format {

inline void start_word(std::string& text, const Step& step) {
  if (!step.joins_previous && !text.empty() && text.back() != '\n') text += ' ';
}

inline void add_word(std::string& text, const Step& step, std::string_view word) {
  if (word.empty()) return;
  start_word(text, step);
  text += word;
}

// Writes again what the reader reads.
struct Copier : Listener {
  void value(const Step& step, std::string_view word, const ConstraintState&) override {
    add_word(text, step, word);
  }
  void fixed(const Step& step, std::string_view word) override { add_word(text, step, word); }
  void line_end() override { text += '\n'; }

  std::string text;
};

}  // namespace refute::format
