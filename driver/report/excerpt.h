// Chooses which part of a long text to show.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/verdict.h"

namespace refute {

// The part of one output that differs from the other.
struct Mark {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t focus = 0;  // the first byte that differs; a token can be wider than the screen
  bool is_blank = false;  // the difference cannot be seen unless blanks are drawn
};

struct Marks {
  Mark expected;
  Mark actual;
};

std::optional<Marks> marks_of(const Judgement& judgement);

// All of its text is printable.
struct ExcerptLine {
  std::size_t number = 1;
  std::string before;
  std::optional<std::string> marked;  // empty where the text ends too soon
  std::string after;
};

struct Excerpt {
  std::vector<ExcerptLine> lines;
  std::size_t lines_after = 0;
  bool is_whole = true;

  std::size_t lines_before() const { return lines.empty() ? 0 : lines.front().number - 1; }
};

struct Window {
  std::size_t lines = 0;
  std::size_t columns = 0;
};

// The text around the mark, or its start.
Excerpt excerpt_of(std::string_view text, Window window, const std::optional<Mark>& mark = {});

// Printable, on one line, and ending in "..." if it is wider than `columns`.
std::string shortened(std::string_view text, std::size_t columns);

// Printable text without the middle lines of a long log, because a traceback's ends matter most.
std::string ends_of(std::string_view log, Window window);

}  // namespace refute
