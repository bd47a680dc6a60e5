#include "gen/infer/draft/value_cost.h"

#include <algorithm>
#include <cmath>

namespace refute::inference {
namespace {

double bits_for(format::Wide choices) {
  return std::log2(static_cast<double>(std::max<format::Wide>(choices, 1)));
}

double cost_of_table(const Table& table) {
  double bits = 0;
  for (const Column& column : table.columns) {
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
      const bool is_limited = column.limit != nullptr;
      if (column.type == format::Type::set) {
        bits += bits_for(column.members.size());
      } else if (column.type == format::Type::word) {
        bits += static_cast<double>(column[row]) * bits_for(column.letters.size());
        if (!is_limited) bits += bits_for(column.range.high - column.range.low + 1);
      } else {
        const format::Wide high =
            is_limited ? (*column.limit)[table.tests[row]] : column.range.high;
        bits += bits_for(high - column.range.low + 1);
      }
    }
  }
  return bits;
}

double cost_of_line(const LineStats& line) {
  double bits = cost_of_table(line.head) + cost_of_table(line.array) + cost_of_table(line.last);
  for (const LineStats& choice : line.choices)
    bits +=
        static_cast<double>(choice.rows.all) * bits_for(line.choices.size()) + cost_of_line(choice);
  return bits;
}

}  // namespace

double cost_of_values(const ExampleStats& stats, const Draft& draft) {
  double bits = 0;
  for (const SectionStats& part : stats.sections) {
    for (const LineStats& line : part.lines) bits += cost_of_line(line);
  }
  // Each rule is taken to halve the possible tests, and a graph, a tree or symmetry does much more.
  double saved = 0;
  for (const Piece& piece : draft.pieces) {
    saved += static_cast<double>(piece.rules.size());
    if (piece.place == RulePlace::graph || std::ranges::count(piece.rules, "symmetric") > 0)
      saved += 4;
    if (piece.text.starts_with("tree ")) saved += 4;
  }
  return bits - saved * static_cast<double>(stats.test_count);
}

}  // namespace refute::inference
