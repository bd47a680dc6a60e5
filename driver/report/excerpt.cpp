#include "driver/report/excerpt.h"

#include <algorithm>

#include "driver/report/phrases.h"
#include "driver/report/printable.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::string_view kCut = "...";
constexpr std::size_t kLongestCharacter = 4;

std::size_t count_lines(std::string_view text) {
  return std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

// A little more than `columns` can hold, so that we never escape the whole of a huge line.
std::string_view enough_for(std::string_view text, std::size_t columns) {
  return text.substr(0, character_start(text, (columns + 2) * kLongestCharacter));
}

std::string fitted(std::string shown, std::size_t columns, bool& is_whole) {
  if (columns_of(shown) <= columns) return shown;
  is_whole = false;
  return std::string(first_columns(shown, columns - std::min(columns, kCut.size()))).append(kCut);
}

std::string with_blanks_drawn(std::string_view text) {
  std::string drawn;
  for (const char c : text) {
    if (c == ' ') {
      drawn += "·";
    } else if (c == '\n') {
      drawn += "↵";
    } else {
      drawn += c;
    }
  }
  return printable_line(drawn);
}

// Slides a line that is too wide until the focus shows. `start` is where the line begins in `text`.
ExcerptLine marked_line(std::string_view text, std::size_t start, const Mark& mark,
                        std::size_t columns, bool& is_whole) {
  const std::size_t line_end = std::min(text.size(), text.find('\n', start));
  const std::size_t end = std::min(text.size(), line_end + (mark.is_blank ? 1 : 0));
  const auto shown = [&](std::size_t from, std::size_t to) {
    const std::string_view part = enough_for(text.substr(from, to - from), columns);
    return mark.is_blank ? with_blanks_drawn(part) : printable_line(part);
  };

  ExcerptLine line;
  if (columns_of(shown(start, end)) > columns) {
    const std::size_t lead = columns / 2;
    std::size_t from = character_start(text, std::max(start + lead, mark.focus) - lead);
    from = std::max(from, start);
    while (columns_of(shown(from, mark.focus)) > lead) {
      do {
        ++from;
      } while (from < mark.focus && character_start(text, from) != from);
    }
    if (from > start) line.before = kCut;
    is_whole = false;
    start = from;
  }
  const std::size_t mark_begin = std::clamp(mark.begin, start, end);
  const std::size_t mark_end = std::clamp(mark.end, mark_begin, end);
  line.before += shown(start, mark_begin);
  std::size_t room = columns - std::min(columns, columns_of(line.before));
  line.marked = fitted(shown(mark_begin, mark_end), room, is_whole);
  room -= std::min(room, columns_of(*line.marked));
  if (room > 0) line.after = fitted(shown(mark_end, end), room, is_whole);
  return line;
}

}  // namespace

std::optional<Marks> marks_of(const Judgement& judgement) {
  if (!judgement.difference || !judgement.expected) return std::nullopt;
  const auto mark_in = [](std::string_view text, const Span& span) {
    const std::size_t begin = std::min(span.offset, text.size());
    const std::size_t end = std::min(begin + span.length, text.size());
    // An exact comparison may point into a character.
    std::size_t whole_end = end;
    while (whole_end < end + 3 && character_start(text, whole_end) != whole_end) ++whole_end;
    return Mark{character_start(text, begin), whole_end};
  };
  const std::string_view expected = *judgement.expected;
  const std::string_view actual = judgement.actual;
  Marks marks{mark_in(expected, judgement.difference->expected),
              mark_in(actual, judgement.difference->actual)};
  const std::string_view wanted =
      expected.substr(marks.expected.begin, marks.expected.end - marks.expected.begin);
  const std::string_view found =
      actual.substr(marks.actual.begin, marks.actual.end - marks.actual.begin);
  const std::size_t same = std::ranges::mismatch(wanted, found).in1 - wanted.begin();
  marks.expected.focus = marks.expected.begin + character_start(wanted, same);
  marks.actual.focus = marks.actual.begin + character_start(found, same);
  marks.expected.is_blank = marks.actual.is_blank =
      (same < wanted.size() && is_blank(wanted[same])) ||
      (same < found.size() && is_blank(found[same]));
  // An output that ends within the other's line is marked there, not on a line of its own.
  const auto pull_back = [](Mark& mark, std::string_view text, const Span& own, const Span& other) {
    if (mark.is_blank || mark.begin < text.size() || own.line <= other.line) return;
    mark.begin = mark.end = mark.focus = trim_end(text).size();
  };
  const Difference& spans = *judgement.difference;
  pull_back(marks.expected, expected, spans.expected, spans.actual);
  pull_back(marks.actual, actual, spans.actual, spans.expected);
  return marks;
}

Excerpt excerpt_of(std::string_view text, Window window, const std::optional<Mark>& mark) {
  const std::size_t marked = mark ? std::ranges::count(text.substr(0, mark->focus), '\n') + 1 : 0;
  const std::size_t total = std::max(count_lines(text), marked);
  const std::size_t lead = window.lines / 3;
  const std::size_t first =
      marked <= window.lines - lead || total <= window.lines ? 1 : marked - lead;
  const std::size_t last = std::min(total, first + window.lines - 1);

  Excerpt excerpt{.lines_after = total - last, .is_whole = first == 1 && last == total};
  std::string_view rest = text;
  for (std::size_t number = 1; number <= last; ++number) {
    const std::size_t start = text.size() - rest.size();
    const std::string_view line = take_line(rest);
    if (number < first) continue;
    if (number == marked) {
      excerpt.lines.push_back(marked_line(text, start, *mark, window.columns, excerpt.is_whole));
    } else {
      excerpt.lines.push_back({.before = fitted(printable_line(enough_for(line, window.columns)),
                                                window.columns, excerpt.is_whole)});
    }
    excerpt.lines.back().number = number;
  }
  return excerpt;
}

std::string shortened(std::string_view text, std::size_t columns) {
  bool is_whole = true;
  return fitted(printable_line(enough_for(text, columns)), columns, is_whole);
}

std::string ends_of(std::string_view log, Window window) {
  log = trim_end(log);
  const std::size_t total = count_lines(log);
  const std::size_t head = window.lines / 3;
  const std::size_t left_out = total > window.lines + 1 ? total - window.lines : 0;
  std::string shown;
  for (std::size_t index = 0; index < total; ++index) {
    const std::string_view line = trim_end(take_line(log));
    bool is_whole = true;
    if (index < head || index >= head + left_out) {
      shown += fitted(printable(enough_for(line, window.columns)), window.columns, is_whole) + "\n";
    } else if (index == head) {
      shown += "... " + counted(left_out, "line") + " left out\n";
    }
  }
  return shown;
}

}  // namespace refute
