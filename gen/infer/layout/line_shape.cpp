// The shortest description wins. Each of its parts costs about 1, and so does each length or count
// in the examples that it cannot predict. So more examples allow a longer description.
#include "gen/infer/layout/line_shape.h"

#include <algorithm>
#include <set>
#include <utility>

#include "gen/infer/layout/given_lengths.h"
#include "gen/infer/layout/plain_line_shape.h"
#include "gen/infer/layout/repeated_lists.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxTags = 10;
constexpr std::size_t kMaxScalars = 16;
constexpr double kTagCost = 0.1;  // in each line
constexpr double kFormulaCost = 2;
constexpr double kBoardCost = 3;
constexpr double kInnerCountCost = 2.5;
constexpr double kInnerSentinelCost = 2.5;

// Queries of one width, such as `1 i x` and `2 l r`, are recognised by having few first words.
bool hides_tags(std::span<const Row> rows, const std::set<std::string_view>& tags) {
  std::set<std::string_view> seconds;
  for (const Row& row : rows) {
    if (row.line.size() > 1 && seconds.size() <= 2 * tags.size()) seconds.insert(row.line[1].text);
  }
  return tags.size() <= 4 && rows.size() >= 8 * tags.size() && seconds.size() > 2 * tags.size();
}

bool are_one_and_two(const std::set<std::string_view>& tags) {
  return tags == std::set<std::string_view>{"1", "2"};
}

// A few lines that start with 1 or 2 are queries, unless they may be edges u < v. If no data came
// before them, their second values must be clearly of another kind.
bool look_like_queries(std::span<const Row> rows, const std::set<std::string_view>& tags,
                       bool follows_data) {
  static constexpr std::int64_t kLargeValue = 100;
  const auto may_be_edge = [](const Row& row) { return row.line[0].number < row.line[1].number; };
  const auto has_large_value = [](const Row& row) { return row.line[1].number >= kLargeValue; };
  const std::size_t width = rows[0].line.size();
  if (!are_one_and_two(tags) || rows.size() < 2 * tags.size() || width < 2 ||
      std::ranges::all_of(rows, may_be_edge))
    return false;
  return (follows_data && (width > 2 || rows.size() >= 3 * tags.size())) ||
         std::ranges::any_of(rows, has_large_value);
}

// Whether lines that need no tags to explain their widths are better described with them.
bool prefers_tags(std::span<const Row> rows, const std::set<std::string_view>& tags,
                  const LineShape& plain, const LineContext& context) {
  if (plain.tail == Tail::none && hides_tags(rows, tags)) return true;
  if (context.structure == Structure::evident) return false;
  // In `1 x` and `2 l r`, the first word only seems to count the others. So it is with 0 and 1,
  // but a few short lists could look the same.
  if (plain.tail == Tail::own_count && tags == std::set<std::string_view>{"0", "1"})
    return rows.size() >= 16 * tags.size();
  if (plain.tail == Tail::own_count) return are_one_and_two(tags) && rows.size() >= 4 * tags.size();
  return plain.tail == Tail::none && look_like_queries(rows, tags, context.follows_data);
}

LineShape fit_line(std::span<const Row> rows, LineContext context) {
  if (rows.empty()) return {.cost = kImpossible};
  const LineShape plain = fit_plain(rows, context);
  if (!context.repeats || context.rank > 0) return plain;
  std::set<std::string_view> tags;
  for (const Row& row : rows) {
    tags.insert(row.line[0].text);
    // A format cannot spell a tag that holds a quote.
    if (tags.size() > kMaxTags || row.line[0].text.find('"') != std::string_view::npos)
      return plain;
  }
  const bool is_preferred = prefers_tags(rows, tags, plain, context);
  if (tags.size() < 2 || (plain.tail != Tail::none && plain.tail != Tail::open && !is_preferred))
    return plain;
  LineShape tagged{.cost = 1 + kTagCost * rows.size()};
  context.is_tagged = true;
  context.least_head = 1;
  for (const std::string_view tag : tags) {
    tagged.choices.push_back(fit_plain(rows_tagged(rows, tag), context));
    tagged.choices.back().tag = tag;
    tagged.cost += tagged.choices.back().cost;
  }
  if (is_preferred) tagged.cost = std::min(tagged.cost, plain.cost);
  return tagged.cost <= plain.cost ? tagged : plain;
}

LineShape fit_board(std::span<const Row> rows) {
  const auto has_first_width = [&](const Row& row) {
    return row.line.size() == rows[0].line.size();
  };
  if (rows.empty() || !std::ranges::all_of(rows, has_first_width)) return {.cost = kImpossible};
  if (rows[0].line.size() == 1) return {.head = 1, .cost = kValueCost};
  return {.tail = Tail::constant, .cost = 3 * kValueCost};
}

// The cost of rounds or tests that no number counts.
// If counts within the tests lead exactly to the end, the end itself needs little explaining.
double cost_of_extent(Extent extent, std::span<const std::size_t> sizes, bool has_counts = false) {
  const double examples = (has_counts ? 0.3 : 1) * static_cast<double>(sizes.size());
  const bool is_constant =
      sizes.size() > 1 && std::equal(sizes.begin() + 1, sizes.end(), sizes.begin());
  if (extent == Extent::to_sentinel) return (has_counts ? 2 : 1) + 1.5 * examples;
  if (extent == Extent::to_end) return is_constant ? 7 : 4 + 2 * examples;
  if (extent == Extent::board) return kBoardCost;
  return extent == Extent::once ? 0 : 0.5;
}

// A large test often has n = m. We prefer a number that counts nothing yet. Then, as in most
// statements, the earlier number counts an array or a grid's rows, and the later edges or queries.
// Two lists of one kind come in the order of their counts.
double cost_of_tie(const Scalar& scalar, const LineShape& line, std::size_t section) {
  const double lateness = 1e-3 * static_cast<double>(scalar.place.section) +
                          1e-4 * static_cast<double>(scalar.place.word);
  const bool is_record = !line.choices.empty() || line.head > 1;
  if (scalar.counts_something) return 0.1;
  return lateness * ((is_record ? -1 : 1) - 0.01 * static_cast<double>(section));
}

// The cost of a count that is more than a plain number.
double cost_of_formula(const Count& count, const LineShape& line) {
  double cost = 2.0 * static_cast<double>(count.scale - 1) + (count.is_linear() ? 0 : kFormulaCost);
  if (count.offset == 0) return cost;
  // Edges and parents come in n-1 lines, but two or three arrays do so only by chance.
  if (line.tail != Tail::none) cost += 1.5;
  const auto offset = static_cast<double>(count.offset);
  if (offset < 0) return cost + (line.head > 1 ? 1 : 0.5) * offset * offset;
  // One more record than the count says is more often a line of its own, such as a start and a
  // goal.
  const double extra_round = 2 + kValueCost * static_cast<double>(line.head);
  return cost + extra_round * offset / static_cast<double>(count.scale);
}

// Twice as many lines as the count cost more after `3 3`, where six lines are more often two lists.
double cost_of_equal_neighbour(const Section& section, std::span<const Test> tests) {
  const Count& count = section.count;
  const auto has_twin = [&](const Test& test) {
    const Line header = test[count.place.section][0];
    return std::ranges::count(header, header[count.place.word].number, &Word::number) > 1;
  };
  const bool is_doubled = count.scale == 2 || (section.period == 2 && !section.inner);
  return is_doubled && std::ranges::all_of(tests, has_twin) ? 1 : 0;
}

void number_rounds(std::span<Row> rows) {
  for (std::uint32_t position = 0; Row & row : rows) {
    row.position = ++position;
    row.rounds = rows.size();
  }
}

// The first line must have the count as a single value, and no format counts within a `one of`.
bool allow_inner_count(InnerCount inner, const LineShape& first, const LineShape& second) {
  if (inner.word >= first.head || !second.choices.empty()) return false;
  return inner.extent == Extent::counted ||
         (second.tail == Tail::round_count && second.head == 0 && !second.has_last_value &&
          second.count.place.word == inner.word && second.count.offset == 0);
}

Scalar* find_scalar(Shapes& shapes, WordPosition place) {
  const auto found = std::ranges::find_if(
      shapes.scalars, [&](const Scalar& scalar) { return scalar.place == place; });
  return found != shapes.scalars.end() ? &*found : nullptr;
}

}  // namespace

std::vector<Row> rows_of(std::span<const Test> tests, std::size_t index, const Section& section,
                         std::size_t phase) {
  std::size_t lines = 0;
  for (const Test& test : tests) lines += test[index].size();
  std::vector<Row> rows;
  rows.reserve(lines / section.period);
  for (std::uint32_t test = 0; test < tests.size(); ++test) {
    const std::size_t first_row = rows.size();
    for (Lines rest = tests[test][index]; !rest.empty();) {
      const Lines round = rest.first(*size_of_round(section, rest[0]));
      rest = rest.subspan(round.size());
      const std::size_t round_row = rows.size();
      const std::size_t end = section.inner && phase > 0 ? round.size() : phase + 1;
      for (std::size_t i = phase; i < end; ++i) rows.push_back({round[i], round.data(), test});
      if (section.has_inner_repeat() && phase > 0)
        number_rounds(std::span(rows).subspan(round_row));
    }
    if (!section.has_inner_repeat() || phase == 0)
      number_rounds(std::span(rows).subspan(first_row));
  }
  return rows;
}

std::vector<Row> rows_tagged(std::span<const Row> rows, std::string_view tag) {
  std::vector<Row> tagged;
  std::ranges::copy_if(rows, std::back_inserter(tagged),
                       [&](const Row& row) { return row.line[0].text == tag; });
  return tagged;
}

void fit_section(const Layout& layout, std::span<const Test> tests, Shapes& shapes) {
  const std::size_t index = shapes.of_section.size();
  const Section& section = layout.sections[index];
  LineContext context{tests, shapes.scalars, section.extent >= Extent::counted};
  context.structure = layout.structure;
  if (section.extent == Extent::counted && section.count.is_linear())
    context.count_of_rounds = section.count.place;
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const LineShape& line = shapes.of_section[earlier][0];
    const bool is_once = layout.sections[earlier].extent == Extent::once;
    context.follows_data |= !is_once || line.tail != Tail::none || !tests[0][earlier][0][0].number;
    if (is_once && line.tail == Tail::earlier_count && line.head == 0 && line.count.is_plain() &&
        section.count.is_plain() && line.count.place == section.count.place)
      context.lists.push_back(earlier);
  }
  for (const Section& later : layout.sections) {
    const bool has_count = later.extent == Extent::counted || later.extent == Extent::unless_zero;
    if (has_count && later.count.place.section == index) {
      const std::size_t last =
          later.count.second ? later.count.second->word : later.count.place.word;
      context.least_head = std::max(context.least_head, last + 1);
    }
  }
  const Scalar count_before = [&] {
    Scalar* scalar =
        section.extent == Extent::counted ? find_scalar(shapes, section.count.place) : nullptr;
    return scalar != nullptr ? std::exchange(*scalar, {scalar->place, true})
                             : Scalar{section.count.place};
  }();
  if (const std::optional<SecondTerm> second = section.count.second) {
    if (Scalar* scalar = find_scalar(shapes, {section.count.place.section, second->word}))
      scalar->counts_something = true;
  }
  if (section.extent == Extent::unless_zero) context.scalars = {&count_before, 1};
  std::vector<LineShape>& lines = shapes.of_section.emplace_back();
  for (std::size_t phase = 0; phase < section.period; ++phase) {
    const std::vector<Row> rows = rows_of(tests, index, section, phase);
    if (phase + 1 == section.period) context.rank = section.rank;
    lines.push_back(section.extent == Extent::board ? fit_board(rows) : fit_line(rows, context));
    context.opener_head = lines[0].head;
    if (section.inner) {
      context.count_of_rounds.reset();
      context.structure = Structure::evident;
    }
    shapes.cost += 1 + 0.5 * phase + lines.back().cost;
    if (!lines.back().choices.empty())
      shapes.cost_of_tags += std::min(kTagCost * rows.size(), lines.back().cost);
    Scalar* width = find_scalar(shapes, lines.back().count.place);
    if (width != nullptr && lines.back().tail == Tail::earlier_count)
      width->counts_something = true;
  }
  if (section.extent == Extent::counted) shapes.cost += cost_of_tie(count_before, lines[0], index);
  std::vector<std::size_t> sizes;
  for (const Test& test : tests) sizes.push_back(test[index].size());
  const Count& count = section.count;
  const bool closes_in_test = section.extent == Extent::to_sentinel && layout.tests != Extent::once;
  shapes.cost += closes_in_test ? kInnerSentinelCost : cost_of_extent(section.extent, sizes);
  shapes.cost += cost_of_formula(count, lines[0]) + cost_of_equal_neighbour(section, tests);
  shapes.cost += cost_of_given_lengths(tests, index, section);
  shapes.cost += cost_of_repeated_lists(tests, index, section);
  if (section.inner)
    shapes.cost +=
        allow_inner_count(*section.inner, lines[0], lines[1]) ? kInnerCountCost : kImpossible;
  // The first query is often of one kind, but that does not make it a line of its own.
  if (count.offset < 0 && !lines[0].choices.empty())
    shapes.cost += kTagCost * static_cast<double>(tests.size());
  if (count.second && count.second->sign == '+' && lines[0].choices.empty())
    shapes.cost = kImpossible;
  if (section.extent == Extent::unless_zero &&
      (lines[0].tail != Tail::earlier_count || lines[0].head > 0 ||
       lines[0].count.offset != count.offset || lines[0].count.growth != Growth::linear)) {
    shapes.cost = kImpossible;
  }
  for (std::size_t word = 0; section.extent == Extent::once && word < lines[0].head; ++word) {
    const auto is_number = [&](const Test& test) {
      return test[index][0][word].number.has_value();
    };
    if (shapes.scalars.size() < kMaxScalars && std::ranges::all_of(tests, is_number)) {
      shapes.scalars.push_back({{index, word}});
    }
  }
}

Shapes fit_shapes(const Layout& layout, const Match& match) {
  Shapes shapes;
  const bool has_counts =
      std::ranges::count(layout.sections, Extent::counted, &Section::extent) > 0;
  const bool has_one_test_each =
      std::ranges::count(match.tests_per_example, 1) == std::ssize(match.tests_per_example);
  shapes.cost = layout.tests == Extent::counted
                    ? cost_of_test_count(has_one_test_each)
                    : cost_of_extent(layout.tests, match.tests_per_example, has_counts);
  if (layout.tests >= Extent::to_sentinel) shapes.cost += cost_of_lengths_between(match.tests);
  shapes.cost += cost_of_repeated_lists(layout, match);
  while (shapes.of_section.size() < layout.sections.size())
    fit_section(layout, match.tests, shapes);
  return shapes;
}

}  // namespace refute::inference
