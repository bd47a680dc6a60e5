#include "gen/infer/columns/example_stats.h"

#include <algorithm>

#include "gen/infer/columns/word_parts.h"

namespace refute::inference {
namespace {

constexpr std::size_t kManyExamples = 20;

Range range_of(const std::vector<std::size_t>& sizes) {
  const auto [least, most] = std::ranges::minmax_element(sizes);
  return {static_cast<std::int64_t>(*least), static_cast<std::int64_t>(*most)};
}

void add_row(Table& table, Line words, std::size_t test) {
  for (std::size_t i = 0; i < words.size(); ++i) table.columns[i].cells.push_back(&words[i]);
  table.tests.push_back(test);
}

void count_row(const Row& row, RowCount& count) {
  ++count.all;
  count.after_blank_lines += row.line[0].follows_blank_line;
}

void note_kinds(LineStats& line, std::span<const Row> rows) {
  const std::vector<LineShape>& kinds = line.shape.choices;
  for (const Row& row : rows) {
    if (row.position == 1) line.kinds_in_test.emplace_back();
    line.kinds_in_test.back().push_back(
        std::ranges::find(kinds, row.line[0].text, &LineShape::tag) - kinds.begin());
  }
}

void fill_line(ExampleStats& stats, LineStats& line, std::span<const Row> rows, bool repeats,
               Column* side = nullptr) {
  const LineShape& shape = line.shape;
  for (const Row& row : rows) {
    count_row(row, line.rows);
    if (row.position == 1) count_row(row, line.first_rows);
  }
  for (const LineShape& choice : shape.choices) {
    line.choices.emplace_back(choice).head.query_count = line.head.count;
    fill_line(stats, line.choices.back(), rows_tagged(rows, choice.tag), true);
  }
  if (!shape.choices.empty()) return note_kinds(line, rows);

  const std::size_t first = shape.tag.empty() ? 0 : 1;
  const std::size_t width = shape.count.scale;
  line.head.columns.resize(shape.head - first);
  line.array.columns.resize(shape.tail == Tail::none ? 0 : width);
  line.last.columns.resize(shape.has_last_value ? 1 : 0);
  std::vector<std::size_t> sizes;
  for (const Row& row : rows) {
    const Line words = row.line;
    const std::size_t test = row.test;
    if (line.head.tests.empty() || line.head.tests.back() != test ||
        (line.is_in_inner_repeat && row.position == 1))
      line.head.runs.push_back(line.head.tests.size());
    add_row(line.head, words.subspan(first, shape.head - first), test);
    line.array.runs.push_back(line.array.tests.size());
    const std::size_t end =
        words.size() - (shape.terminator.empty() && !shape.has_last_value ? 0 : 1);
    if (shape.has_last_value) add_row(line.last, words.last(1), test);
    for (std::size_t i = shape.head; i < end; i += width)
      add_row(line.array, words.subspan(i, width), test);
    sizes.push_back((end - shape.head) / width);
  }
  line.head.runs.push_back(line.head.tests.size());
  line.array.runs.push_back(line.array.tests.size());
  line.last.runs = line.head.runs;
  line.elements = range_of(sizes);
  stats.has_empty_column |= shape.tail != Tail::none && line.elements.high == 0;

  find_types(line.head, side != nullptr ? std::span(&side, 1) : stats.scalars, stats.structure);
  if (repeats) find_limits(line.head, stats.scalars);
  if (repeats) line.array.heads.push_back(&line.head);
  for (Column& column : line.head.columns) {
    if (!repeats && (column.type == format::Type::integer || column.is_free_word()))
      stats.scalars.push_back(&column);
  }
  for (Table* table : {&line.array, &line.last}) {
    find_types(*table, stats.scalars, stats.structure);
    find_limits(*table, stats.scalars);
  }
}

Column* as_count(Column& column) {
  column.is_count = true;
  return &column;
}

Column* count_at(ExampleStats& stats, WordPosition place) {
  return as_count(stats.sections[place.section].lines[0].head.columns[place.word]);
}

void link_count(ExampleStats& stats, Table& opener, LineStats& line) {
  for (LineStats& choice : line.choices) link_count(stats, opener, choice);
  const WordPosition place = line.shape.count.place;
  if (line.shape.tail == Tail::earlier_count) line.count = count_at(stats, place);
  if (line.shape.tail == Tail::listed_count)
    line.count = as_count(stats.sections[place.section].lines[0].array.columns[0]);
  if (line.shape.tail == Tail::product) {
    line.count = count_at(stats, place);
    line.factor = count_at(stats, {place.section, place.word - 1});
  }
  if (line.shape.tail == Tail::round_count) line.count = as_count(opener.columns[place.word]);
  if (line.shape.tail == Tail::own_count) {
    line.count = as_count(line.head.columns[place.word - (line.shape.tag.empty() ? 0 : 1)]);
  }
}

void add_side(SectionStats& board, std::size_t tests) {
  const auto side = static_cast<std::int64_t>(board.section.side);
  board.side_word.number = side;
  board.side = {.cells = std::vector<const Word*>(tests, &board.side_word),
                .name = std::to_string(side),
                .range = {side, side}};
}

struct WordColumn {
  Column* column;
  const Table* table;
};

void collect_words(LineStats& line, std::vector<WordColumn>& words) {
  for (LineStats& choice : line.choices) collect_words(choice, words);
  for (Table* table : {&line.head, &line.array, &line.last}) {
    for (Column& column : table->columns) {
      if (column.type == format::Type::word || column.type == format::Type::set)
        words.push_back({&column, table});
    }
  }
}

// Whether most words of `uses` are among those of `names` in the same test.
bool uses_words_of(WordColumn uses, WordColumn names) {
  std::set<std::pair<std::size_t, std::string_view>> listed;
  for (std::size_t row = 0; row < names.column->cells.size(); ++row)
    listed.emplace(names.table->tests[row], names.column->cells[row]->text);
  std::size_t found = 0;
  for (std::size_t row = 0; row < uses.column->cells.size(); ++row)
    found += listed.contains({uses.table->tests[row], uses.column->cells[row]->text});
  return 2 * found > uses.column->cells.size();
}

// Names that one list gives and another uses stay whole, because a rule cannot look up parts.
void keep_shared_names_whole(ExampleStats& stats) {
  std::vector<WordColumn> words;
  for (SectionStats& part : stats.sections) {
    for (LineStats& line : part.lines) collect_words(line, words);
  }
  for (const WordColumn own : words) {
    std::vector<WordPart>& parts = own.column->parts;
    if (parts.empty() || are_separated_numbers(parts) || own.column->range.high <= 2) continue;
    const auto shares_words = [&](WordColumn other) {
      return other.column != own.column && (uses_words_of(other, own) || uses_words_of(own, other));
    };
    if (std::ranges::any_of(words, shares_words)) parts.clear();
  }
}

}  // namespace

ExampleStats::ExampleStats(const Layout& layout, const Match& match)
    : structure(layout.structure),
      tests(layout.tests),
      example_count(match.tests_per_example.size()),
      test_count(match.tests.size()),
      tests_per_example(range_of(match.tests_per_example)),
      sentinel(layout.sentinel),
      is_large_sample(example_count >= kManyExamples) {
  const Shapes shapes = fit_shapes(layout, match);
  for (std::size_t index = 0; index < layout.sections.size(); ++index) {
    const Section& section = layout.sections[index];
    SectionStats& part = sections.emplace_back(section);
    std::vector<std::size_t> sizes(test_count);
    for (const Row& row : rows_of(match.tests, index, section, 0)) ++sizes[row.test];
    part.rounds = range_of(sizes);
    if (section.extent == Extent::counted) part.count = count_at(*this, section.count.place);
    if (const std::optional<SecondTerm> second = section.count.second)
      part.second_count = count_at(*this, {section.count.place.section, second->word});
    if (section.extent == Extent::board) add_side(part, test_count);
    for (std::size_t phase = 0; phase < section.period; ++phase) {
      LineStats& line = part.lines.emplace_back(shapes.of_section[index][phase]);
      line.is_in_inner_repeat = phase > 0 && section.has_inner_repeat();
      if (!line.is_in_inner_repeat) line.head.count = part.count;
      if (phase > 0 && !section.inner) line.head.opener = &part.lines[0].head;
      if (phase > 0) line.array.heads = {&part.lines[0].head};
      if (line.is_in_inner_repeat) line.head.heads = line.array.heads;
      fill_line(*this, line, rows_of(match.tests, index, section, phase),
                section.extent != Extent::once, part.side ? &*part.side : nullptr);
      link_count(*this, part.lines[0].head, line);
    }
    auto& columns = part.lines[0].head.columns;
    if (section.has_inner_repeat()) part.inner_count = as_count(columns[section.inner->word]);
    const auto names_another = [&](const Column& column) {
      return column.is_index() && column.limit != part.count;
    };
    if (part.count != nullptr && section.count.offset == 0 &&
        (!part.lines[0].choices.empty() || std::ranges::any_of(columns, names_another))) {
      part.count->counts_queries = true;
    }
  }
  keep_shared_names_whole(*this);
}

std::span<Column* const> ExampleStats::scalars_before(const Column& column,
                                                      const Table& table) const {
  if (column.cells.empty()) return {};
  const auto is_before = [&](const Column* scalar) {
    return scalar->cells[table.tests.front()] < column.cells.front();
  };
  return {scalars.begin(), std::ranges::find_if_not(scalars, is_before)};
}

std::vector<ListedColumn> ExampleStats::lists_before(const Table& table) const {
  constexpr std::size_t kMostLists = 6;
  std::vector<ListedColumn> lists;
  const auto add = [&](const Table& earlier) {
    for (const Column& column : earlier.columns) {
      if (!column.cells.empty()) lists.push_back({&column, &earlier});
    }
  };
  const auto holds_table = [&](const LineStats& line) {
    const auto is_its = [&](const LineStats& kind) {
      return &kind.head == &table || &kind.array == &table || &kind.last == &table;
    };
    return is_its(line) || std::ranges::any_of(line.choices, is_its);
  };
  for (const SectionStats& part : sections) {
    if (std::ranges::any_of(part.lines, holds_table)) break;
    for (const LineStats& line : part.lines) {
      if (part.section.extent != Extent::once) add(line.head);
      add(line.array);
    }
  }
  if (lists.size() > kMostLists) lists.erase(lists.begin(), lists.end() - kMostLists);
  return lists;
}

// A pasted file may start with a blank line, or have one after every line. Those mean nothing.
bool ExampleStats::needs_blank_line_before(const LineStats& line, Where where) const {
  constexpr std::size_t kFewRows = 3;
  const RowCount rows = where == Where::in_each_round ? line.rows : line.first_rows;
  const bool starts_file = tests != Extent::counted && &line == &sections[0].lines[0];
  if (starts_file || rows.after_blank_lines < rows.all) return false;
  if (keeps_all_blank_lines || rows.all < kFewRows) return keeps_all_blank_lines;
  std::size_t other_rows = 0;
  for (const SectionStats& part : sections) {
    for (const LineStats& other : part.lines)
      other_rows += other.rows.all - other.rows.after_blank_lines;
  }
  return other_rows > example_count;
}

}  // namespace refute::inference
