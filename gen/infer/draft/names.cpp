// Reports show these names, so they should be the ones that the statement is likely to use.
#include <algorithm>
#include <set>

#include "gen/infer/draft/format_writer.h"

namespace refute::inference {
namespace {

using format::Type;

bool is_count(const Column& column) { return column.is_count && column.type == Type::integer; }

class Namer {
 public:
  explicit Namer(ExampleStats& stats) : stats_(stats) {}

  void run() {
    for (const SectionStats& part : stats_.sections) {
      if (part.count != nullptr && !part.lines[0].choices.empty() && part.count != first_count())
        queries_ = part.count;
    }
    // Counts choose first, so that no other value takes `n` or `k` from them.
    for (const bool counts : {true, false}) {
      names_counts_ = counts;
      for (SectionStats& part : stats_.sections) {
        for (LineStats& line : part.lines) name_line(line, part.section.extent != Extent::once);
      }
    }
  }

 private:
  const Column* first_count() const {
    const auto first = std::ranges::find_if(stats_.scalars,
                                            [](const Column* scalar) { return is_count(*scalar); });
    return first != stats_.scalars.end() ? *first : nullptr;
  }

  void name_line(LineStats& line, bool repeats) {
    for (LineStats& choice : line.choices) name_line(choice, true);
    name_table(line.head, repeats);
    name_table(line.array, true);
    name_table(line.last, repeats);
  }

  void name_table(Table& table, bool repeats) {
    const auto is_position = [&](std::size_t i) {
      return i < table.columns.size() && table.columns[i].is_index() &&
             table.columns[i].limit->is_count;
    };
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      Column& column = table.columns[i];
      if (is_count(column) != names_counts_) continue;
      if (is_count(column)) {
        name(column, &column == queries_ ? "q" : "nmkq");
      } else if (column.type == Type::word || column.type == Type::set) {
        name(column, "sw");
      } else if (!repeats && first_count() != nullptr && stats_.scalars.size() <= 4) {
        name(column, "kxyz");
      } else if (is_position(i) && (is_position(i + 1) || (i > 0 && is_position(i - 1))) &&
                 !names_cells(table)) {
        name(column, "lrij");
      } else {
        name(column, "abcdefgh");
      }
    }
  }

  // Positions under two different counts are the row and the column of a cell, not a range.
  static bool names_cells(const Table& table) {
    std::set<const Column*> limits;
    for (const Column& column : table.columns) {
      if (column.is_index()) limits.insert(column.limit);
    }
    return limits.size() > 1;
  }

  // The first free letter of the pool, and after those the same with 2, 3 and so on.
  void name(Column& column, std::string_view pool) {
    for (std::size_t i = 0;; ++i) {
      column.name = pool[i % pool.size()];
      if (i >= pool.size()) column.name += std::to_string(i / pool.size() + 1);
      if (taken_.insert(column.name).second) return;
    }
  }

  ExampleStats& stats_;
  const Column* queries_ = nullptr;  // the count of lines with tags
  bool names_counts_ = true;
  std::set<std::string> taken_;
};

}  // namespace

void name_columns(ExampleStats& stats) { Namer(stats).run(); }

}  // namespace refute::inference
