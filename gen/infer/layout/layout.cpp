#include "gen/infer/layout/layout.h"

#include <algorithm>
#include <cctype>

namespace refute::inference {
namespace {

bool are_alike(Line a, Line b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Word& x, const Word& y) { return x.text == y.text; });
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

// `...#` below `#..#` is the last row of a map.
bool ends_in_a_map(Lines lines) {
  const auto is_row = [&](Line line) {
    return line.size() == 1 && line[0].text.size() == lines.back()[0].text.size() &&
           std::ranges::all_of(line[0].text, [](unsigned char c) { return std::ispunct(c) != 0; });
  };
  return lines.size() > 1 && std::ranges::all_of(lines.last(2), is_row);
}

// The last line, if it is the same in every example, comes only there and looks like an end mark.
std::optional<Line> find_sentinel(std::span<const Lines> examples) {
  const Line last = examples.front().back();
  const bool is_usual =
      std::ranges::all_of(last, is_usual_end_mark) && !ends_in_a_map(examples.front());
  if (examples.size() < 3 && !is_usual) return std::nullopt;
  for (const Lines lines : examples) {
    if (!are_alike(lines.back(), last)) return std::nullopt;
  }
  return last;
}

bool holds(Lines lines, Line wanted) {
  return std::ranges::any_of(lines, [&](Line line) { return are_alike(line, wanted); });
}

std::optional<std::int64_t> rounds_of(const Count& count, const Test& test) {
  const Line line = test[count.place.section][0];
  const std::optional<std::int64_t> first = grown(count.growth, count_in(line, count.place.word));
  if (!first) return std::nullopt;
  if (!count.second) return *first * count.scale + count.offset;
  const std::optional<std::int64_t> second = count_in(line, count.second->word);
  if (!second) return std::nullopt;
  if (count.second->sign == '*') return *first * *second;
  return count.second->sign == '+' ? *first + *second : *first - *second;
}

}  // namespace

std::optional<std::int64_t> count_in(Line line, std::size_t word) {
  if (word >= line.size() || line[word].number < 0 || line[word].number > 1'000'000'000)
    return std::nullopt;
  return line[word].number;
}

std::size_t side_of_board(Lines lines) {
  // A few short lines make a square by chance, and so do a few numbers with that many digits.
  constexpr std::size_t kLeastSide = 4;
  constexpr std::size_t kLeastDigits = 6;
  if (lines.empty()) return 0;
  const auto cells_in = [](Line row) { return row.size() > 1 ? row.size() : row[0].text.size(); };
  const std::size_t side = cells_in(lines[0]);
  if (side < kLeastSide || side > lines.size()) return 0;
  const Lines rows = lines.first(side);
  const auto is_row = [&](Line row) {
    return row.size() == rows[0].size() && cells_in(row) == side;
  };
  const auto is_one_number = [](Line row) { return row.size() == 1 && row[0].number; };
  if (side < kLeastDigits && std::ranges::all_of(rows, is_one_number)) return 0;
  return std::ranges::all_of(rows, is_row) ? side : 0;
}

bool take_section(const Section& section, Lines& rest, Test& test) {
  auto size = static_cast<std::int64_t>(section.extent == Extent::once ? 1 : rest.size());
  if (section.extent == Extent::counted || section.extent == Extent::unless_zero) {
    const std::optional<std::int64_t> rounds = rounds_of(section.count, test);
    if (!rounds) return false;
    size = *rounds * static_cast<std::int64_t>(section.period);
    if (section.extent == Extent::unless_zero) size = std::min<std::int64_t>(size, 1);
  }
  if (section.extent == Extent::board) {
    if (side_of_board(rest) != section.side) return false;
    size = static_cast<std::int64_t>(section.side);
  }
  if (size < 0 || size > std::ssize(rest)) return false;
  test.push_back(rest.first(size));
  rest = rest.subspan(size);
  return true;
}

std::optional<Match> match(const Layout& layout, std::span<const Lines> examples) {
  Match found;
  const bool ends_tests = layout.tests == Extent::to_sentinel;
  const bool ends_section = layout.sections.back().extent == Extent::to_sentinel;
  if (ends_tests || ends_section) {
    const std::optional<Line> sentinel = find_sentinel(examples);
    if (!sentinel) return std::nullopt;
    found.sentinel = *sentinel;
  }
  for (Lines rest : examples) {
    std::optional<std::int64_t> wanted;
    if (layout.tests == Extent::once) wanted = 1;
    if (layout.tests == Extent::counted) {
      wanted = count_in(rest[0], 0);
      if (!wanted || rest[0].size() > 1) return std::nullopt;
      rest = rest.subspan(1);
    }
    if (ends_tests || ends_section) rest = rest.first(rest.size() - 1);
    std::int64_t count = 0;
    for (; wanted ? count < wanted : !rest.empty(); ++count) {
      Test& test = found.tests.emplace_back();
      for (const Section& section : layout.sections) {
        if (!take_section(section, rest, test)) return std::nullopt;
      }
      if (holds(ends_tests ? test.front() : ends_section ? test.back() : Lines(), found.sentinel))
        return std::nullopt;
    }
    if (!rest.empty()) return std::nullopt;
    found.tests_per_example.push_back(count);
  }
  return found.tests.empty() ? std::nullopt : std::optional(std::move(found));
}

}  // namespace refute::inference
