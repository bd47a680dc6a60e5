#include "gen/infer/layout/layout.h"

#include <algorithm>

#include "gen/infer/layout/sentinels.h"

namespace refute::inference {
namespace {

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

std::optional<std::int64_t> size_of_rounds(const Section& section, std::int64_t rounds,
                                           Lines rest) {
  if (!section.inner || rounds < 0) return rounds * static_cast<std::int64_t>(section.period);
  std::int64_t size = 0;
  for (; rounds > 0; --rounds) {
    const auto next = size < std::ssize(rest) ? size_of_round(section, rest[size]) : std::nullopt;
    if (!next) return std::nullopt;
    size += *next;
  }
  return size;
}

// The number of lines that the section takes from the start of `rest`, without a closing line.
std::optional<std::int64_t> size_of_section(const Section& section, Lines rest, const Test& test) {
  if (section.extent == Extent::once) return 1;
  if (section.extent == Extent::to_end) return std::ssize(rest);
  if (section.extent == Extent::to_sentinel) return find_line(rest, section.sentinel);
  if (section.extent == Extent::board)
    return side_of_board(rest) == section.side ? std::optional(section.side) : std::nullopt;
  const std::optional<std::int64_t> rounds = rounds_of(section.count, test);
  if (!rounds) return std::nullopt;
  if (section.extent == Extent::unless_zero) return std::min<std::int64_t>(*rounds, 1);
  return size_of_rounds(section, *rounds, rest);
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

std::optional<std::int64_t> size_of_round(const Section& section, Line first) {
  if (!section.inner) return section.period;
  const std::optional<std::int64_t> count = count_in(first, section.inner->word);
  if (!count) return std::nullopt;
  return 1 + (section.has_inner_repeat() ? *count : std::min<std::int64_t>(*count, 1));
}

bool take_section(const Section& section, Lines& rest, Test& test) {
  const std::optional<std::int64_t> size = size_of_section(section, rest, test);
  if (!size || size < 0 || size > std::ssize(rest)) return false;
  test.push_back(rest.first(*size));
  rest = rest.subspan(*size + (section.extent == Extent::to_sentinel ? 1 : 0));
  return true;
}

std::optional<Match> match(const Layout& layout, std::span<const Lines> examples) {
  Match found;
  const bool ends_tests = layout.tests == Extent::to_sentinel;
  for (Lines rest : examples) {
    std::optional<std::int64_t> wanted;
    if (layout.tests == Extent::once) wanted = 1;
    if (layout.tests == Extent::counted) {
      wanted = count_in(rest[0], 0);
      if (!wanted || rest[0].size() > 1) return std::nullopt;
      rest = rest.subspan(1);
    }
    if (ends_tests && !find_line(rest.last(1), layout.sentinel)) return std::nullopt;
    if (ends_tests) rest = rest.first(rest.size() - 1);
    std::int64_t count = 0;
    for (; wanted ? count < wanted : !rest.empty(); ++count) {
      Test& test = found.tests.emplace_back();
      for (const Section& section : layout.sections) {
        if (!take_section(section, rest, test)) return std::nullopt;
      }
      if (ends_tests && find_line(test.front(), layout.sentinel)) return std::nullopt;
    }
    if (!rest.empty()) return std::nullopt;
    found.tests_per_example.push_back(count);
  }
  return found.tests.empty() ? std::nullopt : std::optional(std::move(found));
}

}  // namespace refute::inference
