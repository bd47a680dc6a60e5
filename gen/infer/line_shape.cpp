// The shortest description wins. Each of its parts costs about 1, and so does each length or count
// in the examples that it cannot predict. So more examples allow a longer description.
#include "gen/infer/line_shape.h"

#include <algorithm>
#include <set>
#include <utility>

#include "gen/text.h"

namespace refute::inference {
namespace {

// Lines that all have the same width are arrays if they are wider than this.
constexpr std::size_t kMaxSingles = 10;
constexpr std::size_t kMaxRecordFields = 7;
constexpr std::size_t kMaxTags = 10;
constexpr std::size_t kMaxScalars = 16;
constexpr double kValueCost = 0.5;
constexpr double kOpenArrayCost = 3;
constexpr double kTagCost = 0.1;  // in each line
constexpr double kFormulaCost = 2;

struct Context {
  std::span<const Test> tests;
  std::span<const Scalar> scalars;
  bool repeats = false;
  bool is_tagged = false;       // the first word is then not a value or a count
  std::size_t least_head = 0;   // later sections count with these words
  std::size_t opener_head = 0;  // the single values in the first line of a round, for later lines
  bool has_count = false;       // of the rounds
  bool follows_data = false;    // an array or a repeat comes before it
  std::vector<std::size_t> lists;  // the earlier sections that are an array with that count
  Tags tags = Tags::guessed;
  std::size_t rank = 0;
};

// Numbers and words in one column are likely to be two things. Signs, as in `1?0`, may be either.
double cost_of_head(std::span<const Row> rows, std::size_t head) {
  double cost = 0;
  for (std::size_t i = 0; i < head; ++i) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    for (const Row& row : rows) {
      const std::string_view text = row.line[i].text;
      numbers += text[0] <= '9' && is_digit(text.back());
      words += text[0] >= 'A' && !is_digit(text.back());
    }
    cost += kValueCost + static_cast<double>(std::min(numbers, words));
  }
  return cost;
}

// An array holds one kind of value, so words among its numbers suggest single values.
double cost_of_mixed_array(std::span<const Row> rows, std::size_t head) {
  const auto is_mixed = [&](const Row& row) {
    const auto numbers = std::ranges::count_if(
        row.line.subspan(head), [](const Word& word) { return word.number.has_value(); });
    return numbers > 0 && !row.line[head].number;
  };
  return std::ranges::all_of(rows, is_mixed) ? 2 : 0;
}

// A word that starts every line and is unlike the rest is not their first element.
bool has_label(std::span<const Row> rows) {
  constexpr std::size_t kFewRows = 20;
  std::int64_t largest_element = 0;
  for (const Row& row : rows) {
    for (const Word& word : row.line.subspan(1))
      largest_element = std::max(largest_element, word.number.value_or(0));
  }
  const auto is_of_other_kind = [](const Row& row) {
    return row.line.size() > 1 && row.line[0].number.has_value() != row.line[1].number.has_value();
  };
  const auto is_larger = [&](const Row& row) { return row.line[0].number > largest_element; };
  return std::ranges::all_of(rows, is_of_other_kind) ||
         (rows.size() >= kFewRows && 2 * std::ranges::count_if(rows, is_larger) > std::ssize(rows));
}

// A line has an array and one more value, from the word `first` on. That value is the last one if
// it is often unlike all the elements, while the first is seldom so.
bool ends_in_other_value(std::span<const Row> rows, std::size_t first) {
  constexpr std::size_t kFewElements = 20;
  std::set<bool> kinds;
  std::int64_t least = INT64_MAX;
  std::int64_t most = INT64_MIN;
  std::size_t elements = 0;
  for (const Row& row : rows) {
    for (std::size_t i = first + 1; i + 1 < row.line.size(); ++i, ++elements) {
      const std::optional<std::int64_t> number = row.line[i].number;
      kinds.insert(number.has_value());
      least = std::min(least, number.value_or(least));
      most = std::max(most, number.value_or(most));
    }
  }
  const auto is_unlike = [&](const Word& word) {
    if (!kinds.contains(word.number.has_value())) return true;
    return word.number && elements >= kFewElements && (word.number < least || word.number > most);
  };
  std::ptrdiff_t lead_of_last = 0;
  for (const Row& row : rows)
    lead_of_last += is_unlike(row.line.back()) - is_unlike(row.line[first]);
  return rows.size() > 1 && 4 * lead_of_last > std::ssize(rows);
}

std::optional<std::int64_t> elements_in(const Row& row, const Context& context, Tail tail,
                                        const Count& count) {
  const WordPosition place = count.place;
  if (tail == Tail::growing) return row.position;
  if (tail == Tail::shrinking) return row.rounds - row.position + 1;
  if (tail == Tail::own_count) return count_in(row.line, place.word);
  if (tail == Tail::round_count) return count_in(*row.opener, place.word);
  const Lines earlier = context.tests[row.test][place.section];
  if (tail == Tail::listed_count) {
    const bool is_list = earlier.size() == 1 && earlier[0].size() == row.rounds;
    return is_list ? count_in(earlier[0], row.position - 1) : std::nullopt;
  }
  const std::optional<std::int64_t> number = count_in(earlier[0], place.word);
  if (tail == Tail::earlier_count || !number) return grown(count.growth, number);
  const std::optional<std::int64_t> factor = count_in(earlier[0], place.word - 1);
  return factor ? std::optional(*number * *factor) : std::nullopt;
}

// The array whose length is `count`, if that explains the width of every line.
std::optional<LineShape> fit_array(std::span<const Row> rows, const Context& context, Tail tail,
                                   Count count) {
  std::optional<std::int64_t> spare;
  for (const Row& row : rows) {
    const std::optional<std::int64_t> elements = elements_in(row, context, tail, count);
    if (!elements) return std::nullopt;
    const std::int64_t left = std::ssize(row.line) - *elements * count.scale;
    if (left != spare.value_or(left)) return std::nullopt;
    spare = left;
  }
  const auto least = static_cast<std::int64_t>(
      std::max(context.least_head, tail == Tail::own_count ? count.place.word + 1 : 0));
  std::int64_t head = *spare;
  if (least == 0 && head == 1 && count.scale == 1 && !has_label(rows)) count.offset = 1;
  if (head == least - 1) count.offset = -1;
  head -= count.offset * count.scale;
  const auto is_short = [&](const Row& row) { return std::ssize(row.line) < head; };
  if (head < least || head > least + 3 || std::ranges::any_of(rows, is_short)) return std::nullopt;
  const double penalty = std::abs(count.offset) + (count.scale - 1) + (head - least) +
                         (tail >= Tail::round_count || count.growth != Growth::linear ? 1 : 0);
  LineShape shape{.head = static_cast<std::size_t>(head), .tail = tail, .count = count};
  shape.has_last_value = count.scale == 1 && head > least && ends_in_other_value(rows, head - 1);
  if (shape.has_last_value) {
    shape.cost = kValueCost;
    --shape.head;
  } else if (count.scale == 1) {
    shape.cost = cost_of_mixed_array(rows, head);
  }
  shape.cost += 1.2 + penalty + cost_of_head(rows, shape.head);
  return shape;
}

// A closing value such as 0 or -1 explains the length of each line, if there are several.
LineShape with_terminator(std::span<const Row> rows, LineShape open) {
  constexpr std::size_t kFewRows = 3;
  const Word& last = rows[0].line.back();
  const auto ends_alike = [&](const Row& row) {
    return row.line.size() > open.head && row.line.back().text == last.text;
  };
  if (!last.number || last.number > 0 || !std::ranges::all_of(rows, ends_alike)) return open;
  open.terminator = last.text;
  const auto closes_only_at_end = [&](const Row& row) {
    return std::ranges::count(row.line.subspan(open.head), last.text, &Word::text) == 1;
  };
  if (rows.size() < kFewRows || !std::ranges::all_of(rows, closes_only_at_end)) return open;
  open.cost = kOpenArrayCost + 1;
  const auto has_value = [](const Row& row) { return row.line.size() > 1; };
  if (open.head == 0 && std::ranges::all_of(rows, has_value) && has_label(rows)) open.head = 1;
  return open;
}

LineShape fit_plain(std::span<const Row> rows, const Context& context) {
  const auto [shortest, longest] = std::ranges::minmax_element(
      rows, [](const Row& a, const Row& b) { return a.line.size() < b.line.size(); });
  const std::size_t width = shortest->line.size();
  std::vector<LineShape> shapes = {
      {.head = context.least_head, .tail = Tail::open, .cost = kOpenArrayCost + rows.size()}};
  if (width == longest->line.size()) {
    LineShape& fixed = shapes.front();
    const bool is_too_wide = width > (context.repeats ? kMaxRecordFields : kMaxSingles) ||
                             (width > kMaxRecordFields && !rows[0].line.back().number);
    fixed.tail = is_too_wide ? Tail::constant : Tail::none;
    if (!is_too_wide) fixed.head = width;
    fixed.cost = is_too_wide ? kValueCost * kMaxSingles : cost_of_head(rows, width);
  }
  const auto consider = [&](Tail tail, WordPosition place, Growth growth = Growth::linear) {
    for (std::int64_t scale = 1; scale <= 3; ++scale) {
      const std::optional<LineShape> array =
          fit_array(rows, context, tail, {place, scale, 0, growth});
      if (array) shapes.push_back(*array);
    }
  };
  for (const bool is_taken : {false, true}) {
    for (const Scalar& scalar : context.scalars) {
      if (scalar.counts_something == is_taken) consider(Tail::earlier_count, scalar.place);
    }
  }
  for (std::size_t word = context.is_tagged ? 1 : 0; word < std::min<std::size_t>(width, 4); ++word)
    consider(Tail::own_count, {0, word});
  for (std::size_t word = 0; word < context.opener_head; ++word)
    consider(Tail::round_count, {0, word});
  for (std::size_t i = 1; i < context.scalars.size() && width < longest->line.size(); ++i) {
    const WordPosition place = context.scalars[i].place;
    if (context.scalars[i - 1].place == WordPosition{place.section, place.word - 1})
      consider(Tail::product, place);
  }
  for (const Growth growth : kUnusualGrowths) {
    for (const Scalar& scalar : context.scalars) {
      if (width < longest->line.size()) consider(Tail::earlier_count, scalar.place, growth);
    }
  }
  if (context.has_count && !context.is_tagged && width < longest->line.size()) {
    consider(Tail::growing, {});
    consider(Tail::shrinking, {});
    for (const std::size_t section : context.lists) consider(Tail::listed_count, {section});
  }
  if (context.rank >= shapes.size()) return {.cost = kImpossible};
  std::ranges::stable_sort(shapes, {}, &LineShape::cost);
  const LineShape& best = shapes[context.rank];
  return best.tail == Tail::open ? with_terminator(rows, best) : best;
}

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

// A few lines after the data that start with 1 or 2 are queries, unless they may be edges u < v.
bool look_like_queries(std::span<const Row> rows, const std::set<std::string_view>& tags) {
  const auto may_be_edge = [](const Row& row) { return row.line[0].number < row.line[1].number; };
  return are_one_and_two(tags) && rows.size() >= 2 * tags.size() && rows[0].line.size() > 2 &&
         !std::ranges::all_of(rows, may_be_edge);
}

// Whether lines that need no tags to explain their widths are better described with them.
bool prefers_tags(std::span<const Row> rows, const std::set<std::string_view>& tags,
                  const LineShape& plain, const Context& context) {
  if (plain.tail == Tail::none && hides_tags(rows, tags)) return true;
  if (context.tags == Tags::evident) return false;
  // In `1 x` and `2 l r`, the first word only seems to count the others. So it is with 0 and 1,
  // but a few short lists could look the same.
  if (plain.tail == Tail::own_count && tags == std::set<std::string_view>{"0", "1"})
    return rows.size() >= 16 * tags.size();
  if (plain.tail == Tail::own_count) return are_one_and_two(tags) && rows.size() >= 4 * tags.size();
  return plain.tail == Tail::none && context.follows_data && look_like_queries(rows, tags);
}

LineShape fit_line(std::span<const Row> rows, Context context) {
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

// The cost of rounds or tests that no number counts.
// If counts within the tests lead exactly to the end, the end itself needs little explaining.
double cost_of_extent(Extent extent, std::span<const std::size_t> sizes, bool has_counts = false) {
  const double examples = (has_counts ? 0.3 : 1) * static_cast<double>(sizes.size());
  const bool is_constant =
      sizes.size() > 1 && std::equal(sizes.begin() + 1, sizes.end(), sizes.begin());
  if (extent == Extent::to_sentinel) return 2 + 1.5 * examples;
  if (extent == Extent::to_end) return is_constant ? 7 : 4 + 2 * examples;
  return extent == Extent::once ? 0 : 0.5;
}

// A large test often has n = m. We prefer a number that counts nothing yet. Then, as in most
// statements, the earlier number counts an array or a grid's rows, and the later edges or queries.
double cost_of_tie(const Scalar& scalar, const LineShape& line) {
  const double lateness = 1e-3 * static_cast<double>(scalar.place.section) +
                          1e-4 * static_cast<double>(scalar.place.word);
  const bool is_record = !line.choices.empty() || line.head > 1;
  return scalar.counts_something ? 0.1 : is_record ? -lateness : lateness;
}

// One more record than the count says is more often a line of its own, such as the start and the
// goal.
double cost_of_extra_round(const LineShape& line) {
  return 2 + kValueCost * static_cast<double>(line.head);
}

Scalar* find_scalar(Shapes& shapes, WordPosition place) {
  const auto found = std::ranges::find_if(
      shapes.scalars, [&](const Scalar& scalar) { return scalar.place == place; });
  return found != shapes.scalars.end() ? &*found : nullptr;
}

}  // namespace

std::vector<Row> rows_of(std::span<const Test> tests, std::size_t section, std::size_t period,
                         std::size_t phase) {
  std::size_t count = 0;
  for (const Test& test : tests) count += test[section].size() / period;
  std::vector<Row> rows;
  rows.reserve(count);
  for (std::uint32_t test = 0; test < tests.size(); ++test) {
    const Lines lines = tests[test][section];
    const auto rounds = static_cast<std::uint32_t>(lines.size() / period);
    for (std::uint32_t round = 0; round < rounds; ++round) {
      const Line* opener = &lines[round * period];
      rows.push_back({opener[phase], opener, test, round + 1, rounds});
    }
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
  Context context{tests, shapes.scalars, section.extent >= Extent::counted};
  context.tags = layout.tags;
  context.has_count = section.extent == Extent::counted && section.count.is_linear();
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const LineShape& line = shapes.of_section[earlier][0];
    const bool is_once = layout.sections[earlier].extent == Extent::once;
    context.follows_data |= !is_once || line.tail != Tail::none;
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
    const std::vector<Row> rows = rows_of(tests, index, section.period, phase);
    if (phase + 1 == section.period) context.rank = section.rank;
    lines.push_back(fit_line(rows, context));
    context.opener_head = lines[0].head;
    shapes.cost += 1 + 0.5 * phase + lines.back().cost;
    if (!lines.back().choices.empty())
      shapes.cost_of_tags += std::min(kTagCost * rows.size(), lines.back().cost);
    Scalar* width = find_scalar(shapes, lines.back().count.place);
    if (width != nullptr && lines.back().tail == Tail::earlier_count)
      width->counts_something = true;
  }
  if (section.extent == Extent::counted) shapes.cost += cost_of_tie(count_before, lines[0]);
  std::vector<std::size_t> sizes;
  for (const Test& test : tests) sizes.push_back(test[index].size());
  const Count& count = section.count;
  shapes.cost += cost_of_extent(section.extent, sizes) +
                 (count.offset < 0 ? 0.5 * count.offset * count.offset
                                   : cost_of_extra_round(lines[0]) * count.offset / count.scale) +
                 2.0 * (count.scale - 1) + (count.is_linear() ? 0 : kFormulaCost);
  // The first query is often of one kind, but that does not make it a line of its own.
  if (count.offset < 0 && !lines[0].choices.empty())
    shapes.cost += kTagCost * static_cast<double>(tests.size());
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
  shapes.cost = cost_of_extent(layout.tests, match.tests_per_example, has_counts) +
                (layout.tests == Extent::counted ? 2 : 0);
  while (shapes.of_section.size() < layout.sections.size())
    fit_section(layout, match.tests, shapes);
  return shapes;
}

}  // namespace refute::inference
