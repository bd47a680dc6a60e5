#include "gen/infer/rules/grids.h"

#include "gen/infer/rules/clauses.h"

namespace refute::inference {

using format::Type;

Grids::Grids(const Column& values, const Column& rows, const Column& columns)
    : cells(values), height(rows), width(columns) {
  for (std::size_t test = 0, start = 0; test < height.cells.size(); ++test) {
    starts_.push_back(start);
    start += height[test] * (is_word() ? 1 : width[test]);
  }
}

std::optional<Grids> Grids::of(const SectionStats& part) {
  const Count& rows = part.section.count;
  const LineStats& line = part.lines[0];
  const Column* height = part.side ? &*part.side : part.count;
  if (height == nullptr || !rows.is_plain() || part.lines.size() > 1 ||
      line.head.columns.size() + line.array.columns.size() != 1)
    return std::nullopt;
  if (line.head.columns.empty()) {
    const Column& array = line.array.columns[0];
    if (part.side && array.type == Type::integer) return Grids(array, *height, *height);
    if (line.shape.tail == Tail::earlier_count && line.shape.count.is_plain() &&
        array.type == Type::integer)
      return Grids(array, *height, *line.count);
  } else if (const Column& word = line.head.columns[0];
             word.type == Type::word && word.limit != nullptr && word.length_scale == 1 &&
             word.length_offset == 0 && !word.letters.contains('"')) {
    return Grids(word, *height, *word.limit);
  }
  return std::nullopt;
}

std::int64_t Grids::at(std::size_t test, std::int64_t row, std::int64_t column) const {
  return is_word() ? cells.cells[starts_[test] + row - 1]->text[column - 1]
                   : cells[starts_[test] + (row - 1) * width[test] + column - 1];
}

std::string Grids::spell(std::int64_t content) const { return write_content(content, is_word()); }

}  // namespace refute::inference
