// Builds layouts one section at a time on the first test of each example, the cheapest first. Each
// layout is tried as the whole input, and as one of many tests.
#include <algorithm>
#include <map>

#include "gen/infer/layout/layout.h"
#include "gen/infer/layout/line_shape.h"
#include "gen/infer/layout/sentinels.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxSections = 14;
constexpr std::int64_t kMostLinesForOne = 20;  // of the things that a number counts
constexpr std::size_t kWordsThatMayCount = 3;  // in the first line of a round
// A few lines of zeros can use all of this, and a fuzzer would spend its time on those.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t kMaxWork = 1'000;
#else
constexpr std::size_t kMaxWork = 400'000;
#endif

struct PartialLayout {
  Layout layout;
  std::vector<Test> tests;  // the first of each example, so far
  std::vector<Lines> rests;
  Shapes shapes;
};

class Search {
 public:
  Search(std::span<const Lines> examples, double margin)
      : examples_(examples), margin_(margin), sentinel_(find_last_sentinel(examples)) {
    for (const Lines lines : examples) lines_ += lines.size();
  }

  std::vector<Layout> run(std::size_t most) {
    PartialLayout start{.tests = std::vector<Test>(examples_.size()),
                        .rests = {examples_.begin(), examples_.end()}};
    open_.emplace(0, start);
    start.layout.tests = Extent::counted;
    start.shapes.cost = cost_of_test_count(has_one_test_each());
    for (Lines& rest : start.rests) rest = rest.subspan(1);
    const auto has_header = [](Lines lines) {
      return lines[0].size() == 1 && count_in(lines[0], 0);
    };
    if (std::ranges::all_of(examples_, has_header)) open_.emplace(start.shapes.cost, start);

    // Each step looks at every example, so many examples would leave few steps.
    const std::size_t most_work =
        kMaxWork * (1 + std::min<std::size_t>(examples_.size(), 32) / 8) + 40 * lines_;
    while (!open_.empty() && is_promising(open_.begin()->first) && work_ < most_work) {
      const PartialLayout partial = std::move(open_.extract(open_.begin()).mapped());
      if (!is_promising(partial.shapes.cost)) continue;
      offer_open_ends(partial);
      if (partial.layout.sections.size() < kMaxSections) extend(partial);
    }
    std::vector<Layout> layouts;
    for (auto& [cost, layout] : closed_) {
      if (layouts.size() < most) layouts.push_back(std::move(layout));
    }
    return layouts;
  }

 private:
  bool has_one_test_each() const {
    return std::ranges::all_of(examples_, [](Lines lines) { return count_in(lines[0], 0) == 1; });
  }

  bool is_promising(double cost) const {
    return closed_.empty() || cost < closed_.begin()->first + margin_;
  }

  void offer(const Layout& layout) {
    work_ += examples_.size();
    const std::optional<Match> found = match(layout, examples_);
    if (!found) return;
    work_ += lines_;
    closed_.emplace(fit_shapes(layout, *found).cost, layout);
  }

  void offer_open_ends(const PartialLayout& partial) {
    Layout layout = partial.layout;
    if (layout.tests == Extent::counted) return;
    // An open end can explain anything, so it is tried only after the first few sections.
    for (const Extent end : {Extent::to_sentinel, Extent::to_end}) {
      if (end == Extent::to_sentinel && !sentinel_) continue;
      if (layout.sections.size() > 1) offer({end, layout.sections, sentinel_.value_or("")});
      if (layout.sections.size() > 4) continue;
      layout.sections.push_back({.extent = end, .sentinel = sentinel_.value_or("")});
      offer(layout);
      layout.sections.pop_back();
    }
  }

  void offer_as_one_of_many(const Layout& test) {
    if (test.tests == Extent::counted) return offer(test);
    if (sentinel_) offer({Extent::to_sentinel, test.sections, *sentinel_});
    offer({Extent::to_end, test.sections});
  }

  void extend(const PartialLayout& partial) {
    add(partial, {});
    if (const std::size_t side = side_of_board(partial.rests[0]); side > 0)
      add(partial, {.extent = Extent::board, .side = side});
    if (partial.layout.tests == Extent::counted && !has_one_test_each()) add_closed_lists(partial);
    for (const Scalar& scalar : partial.shapes.scalars) {
      const WordPosition place = scalar.place;
      add(partial, {Extent::counted, {place}});
      add(partial, {Extent::counted, {place, 1, -1}});
      add(partial, {Extent::counted, {place, 1, 1}});
      add(partial, {Extent::counted, {place, 2}});
      add(partial, {Extent::counted, {place}, 2});
      if (!scalar.counts_something) add(partial, {Extent::counted, {place}, 3});
      add_inner_counts(partial, place);
      const auto number_in = [&](const Test& test) {
        return test[place.section][0][place.word].number;
      };
      const auto differs = [&](const Test& test) {
        return number_in(test) != number_in(partial.tests[0]);
      };
      // One number would fit some formula by chance.
      if (std::ranges::any_of(partial.tests, differs)) add_formulas(partial, scalar);
      for (const std::int64_t offset : {0, -1}) {
        if (std::ranges::count(partial.tests, -offset, number_in) > 0)
          add(partial, {Extent::unless_zero, {place, 1, offset}});
      }
    }
  }

  // The count of the tests confirms that such a line closes a list in each of them.
  void add_closed_lists(const PartialLayout& partial) {
    const std::optional<std::string> next = find_next_sentinel(partial.rests[0]);
    if (next) add(partial, {.extent = Extent::to_sentinel, .sentinel = *next});
    if (sentinel_ && sentinel_ != next)
      add(partial, {.extent = Extent::to_sentinel, .sentinel = *sentinel_});
  }

  void add_inner_counts(const PartialLayout& partial, WordPosition place) {
    for (std::size_t word = 0; word < kWordsThatMayCount; ++word) {
      for (const Extent extent : {Extent::counted, Extent::unless_zero}) {
        add(partial,
            {.extent = Extent::counted, .count = {place}, .period = 2, .inner = {{extent, word}}});
      }
    }
  }

  // As in t games of nine innings, with one inning on each line up to the end of the input.
  void add_multiple(const PartialLayout& partial, WordPosition place) {
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      const std::int64_t count =
          count_in(partial.tests[i][place.section][0], place.word).value_or(0);
      if (count == 0) continue;
      const std::int64_t scale = std::ssize(partial.rests[i]) / count;
      if (scale > 2 && scale <= kMostLinesForOne) add(partial, {Extent::counted, {place, scale}});
      return;
    }
  }

  void add_formulas(const PartialLayout& partial, const Scalar& scalar) {
    const WordPosition place = scalar.place;
    for (const Growth growth : kUnusualGrowths)
      add(partial, {Extent::counted, {place, 1, 0, growth}});
    add(partial, {Extent::counted, {place, 1, 1, Growth::half}});
    add(partial, {Extent::counted, {place, 2, 1}});
    add(partial, {Extent::counted, {place, 1, -2}});
    add_multiple(partial, place);
    for (const Scalar& other : partial.shapes.scalars) {
      if (other.place.section != place.section || other.place.word <= place.word ||
          other.counts_something)
        continue;
      for (const char sign : {'*', '-', '+'})
        add(partial, {Extent::counted, {.place = place, .second = {{sign, other.place.word}}}});
    }
  }

  void add(const PartialLayout& partial, const Section& section) {
    PartialLayout next{partial.layout};
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      Test& test = next.tests.emplace_back(partial.tests[i]);
      if (!take_section(section, next.rests.emplace_back(partial.rests[i]), test)) return;
      work_ += test.back().size() + 10;
    }
    next.layout.sections.push_back(section);
    // The first test is often the smallest, so only the later ones may have lines here.
    const auto has_lines = [](const Test& test) { return !test.back().empty(); };
    if (std::ranges::none_of(next.tests, has_lines)) return offer_as_one_of_many(next.layout);
    next.shapes = partial.shapes;
    fit_section(next.layout, next.tests, next.shapes);
    if (!is_promising(next.shapes.cost)) return;
    offer(next.layout);
    // Every layout pays for the tags in the end. One that has read many queries must not wait for
    // all those that have read only a few.
    const double priority = next.shapes.cost - next.shapes.cost_of_tags;
    open_.emplace(priority, std::move(next));
  }

  std::span<const Lines> examples_;
  double margin_;
  std::optional<std::string> sentinel_;  // that every example ends with
  std::size_t lines_ = 0;
  std::size_t work_ = 0;  // about one for each line that was looked at
  std::multimap<double, PartialLayout> open_;
  std::multimap<double, Layout> closed_;
};

}  // namespace

std::vector<Layout> find_layouts(std::span<const Lines> examples, double margin, std::size_t most) {
  return Search(examples, margin).run(most);
}

}  // namespace refute::inference
