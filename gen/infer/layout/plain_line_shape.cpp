#include "gen/infer/layout/plain_line_shape.h"

#include <algorithm>

#include "gen/text.h"

namespace refute::inference {
namespace {

// Lines that all have the same width are arrays if they are wider than this.
constexpr std::size_t kMaxSingles = 10;
constexpr std::size_t kMaxRecordFields = 7;
constexpr double kOpenArrayCost = 3;

// Numbers and words in one column are likely to be two things. Signs may be either, if they stand
// among digits, as in `1?0`, or in the rows of a grid.
double cost_of_head(std::span<const Row> rows, std::size_t head) {
  double cost = 0;
  for (std::size_t i = 0; i < head; ++i) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    std::size_t signs = 0;
    bool have_one_length = true;
    bool are_signs_among_digits = false;
    for (const Row& row : rows) {
      const std::string_view text = row.line[i].text;
      numbers += text[0] <= '9' && is_digit(text.back());
      words += text[0] >= 'A' && !is_digit(text.back());
      have_one_length &= text.size() == rows[0].line[i].text.size();
      if (row.line[i].number || text[0] >= 'A') continue;
      ++signs;
      are_signs_among_digits |= std::ranges::any_of(text, is_digit);
    }
    if (!have_one_length && !are_signs_among_digits) words += signs;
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
  const auto is_numbered = [](const Row& row) { return row.line[0].number == row.position; };
  const auto has_enough_rounds = [](const Row& row) { return row.rounds >= 3; };
  return std::ranges::all_of(rows, is_of_other_kind) ||
         (std::ranges::all_of(rows, is_numbered) && std::ranges::any_of(rows, has_enough_rounds)) ||
         (rows.size() >= kFewRows && 2 * std::ranges::count_if(rows, is_larger) > std::ssize(rows));
}

// A line has an array and one more value, from the word `first` on. That value is the last one if
// it is often unlike all the elements, while the first is seldom so.
bool ends_in_other_value(std::span<const Row> rows, std::size_t first) {
  constexpr std::size_t kFewElements = 20;
  bool has_numbers = false;
  bool has_words = false;
  std::int64_t least = INT64_MAX;
  std::int64_t most = INT64_MIN;
  std::size_t elements = 0;
  for (const Row& row : rows) {
    for (std::size_t i = first + 1; i + 1 < row.line.size(); ++i, ++elements) {
      const std::optional<std::int64_t> number = row.line[i].number;
      (number ? has_numbers : has_words) = true;
      least = std::min(least, number.value_or(least));
      most = std::max(most, number.value_or(most));
    }
  }
  const auto is_unlike = [&](const Word& word) {
    if (!word.number) return !has_words;
    return !has_numbers ||
           (elements >= kFewElements && (word.number < least || word.number > most));
  };
  std::ptrdiff_t lead_of_last = 0;
  for (const Row& row : rows)
    lead_of_last += is_unlike(row.line.back()) - is_unlike(row.line[first]);
  return rows.size() > 1 && 4 * lead_of_last > std::ssize(rows);
}

std::optional<std::int64_t> elements_in(const Row& row, const LineContext& context, Tail tail,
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

// A line of its own is often an array. Lines that repeat are more often records, whose width equals
// some number only by chance, unless that is the `m` of `n m`.
double cost_of_array(Tail tail, const Count& count, const LineContext& context) {
  const bool repeats = context.repeats;
  const bool is_grid =
      tail == Tail::earlier_count && count.place.word > 0 &&
      context.count_of_rounds == WordPosition{count.place.section, count.place.word - 1};
  const double plain = tail == Tail::own_count ? (repeats ? 1.2 : 1.7)
                       : !repeats              ? 0.9
                       : is_grid               ? 1.2
                                               : 1.6;
  const auto arithmetic = static_cast<double>(std::abs(count.offset) + count.scale - 1);
  const bool is_unusual = tail >= Tail::round_count || count.growth != Growth::linear;
  return plain + (repeats ? 2 : 1) * arithmetic + (is_unusual ? 1 : 0);
}

// The array whose length is `count`, if that explains the width of every line.
std::optional<LineShape> fit_array(std::span<const Row> rows, const LineContext& context, Tail tail,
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
  if (least == 0 && head == 1 && count.scale == 1 && !has_label(rows) &&
      !ends_in_other_value(rows, 0))
    count.offset = 1;
  if (head == least - 1) count.offset = -1;
  head -= count.offset * count.scale;
  const auto is_short = [&](const Row& row) { return std::ssize(row.line) < head; };
  if (head < least || head > least + 3 || std::ranges::any_of(rows, is_short)) return std::nullopt;
  LineShape shape{.head = static_cast<std::size_t>(head), .tail = tail, .count = count};
  shape.has_last_value = count.scale == 1 && head > least && ends_in_other_value(rows, head - 1);
  if (shape.has_last_value) {
    shape.cost = kValueCost;
    --shape.head;
  } else if (count.scale == 1) {
    shape.cost = cost_of_mixed_array(rows, head);
  }
  shape.cost += cost_of_array(tail, count, context) + static_cast<double>(head - least) +
                cost_of_head(rows, shape.head);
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

}  // namespace

LineShape fit_plain(std::span<const Row> rows, const LineContext& context) {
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
  if (context.count_of_rounds && !context.is_tagged && width < longest->line.size()) {
    consider(Tail::growing, {});
    consider(Tail::shrinking, {});
    for (const std::size_t section : context.lists) consider(Tail::listed_count, {section});
  }
  if (context.rank >= shapes.size()) return {.cost = kImpossible};
  std::ranges::stable_sort(shapes, {}, &LineShape::cost);
  const LineShape& best = shapes[context.rank];
  return best.tail == Tail::open ? with_terminator(rows, best) : best;
}

}  // namespace refute::inference
