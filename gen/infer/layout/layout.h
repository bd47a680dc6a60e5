// Which lines of an input belong together, and what counts them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/infer/layout/growth.h"
#include "gen/infer/layout/lines.h"

namespace refute::inference {

// A word of a section that is one line.
struct WordPosition {
  std::size_t section = 0;
  std::size_t word = 0;

  bool operator==(const WordPosition&) const = default;
};

// The `*k` of `m*k` or the `-k` of `m-k`, where k is a later word of the same line. Only queries of
// several kinds have `+k`, because for other lines a sum is two sections.
struct SecondTerm {
  char sign = '*';
  std::size_t word = 0;
};

struct Count {
  WordPosition place;
  std::int64_t scale = 1;
  std::int64_t offset = 0;
  Growth growth = Growth::linear;
  std::optional<SecondTerm> second;

  bool is_linear() const { return growth == Growth::linear && !second; }
  bool is_plain() const { return scale == 1 && offset == 0 && is_linear(); }
};

enum class Extent {
  once,
  unless_zero,  // the line of an array, which is blank when it has no elements
  counted,
  board,        // a square of numbers or letters whose size the input does not state
  to_sentinel,  // up to a closing line, such as `0 0`
  to_end,
};

// The second line of a round comes as often as this word of its first line says.
struct InnerCount {
  Extent extent = Extent::counted;  // or `unless_zero`
  std::size_t word = 0;
};

struct Section {
  Extent extent = Extent::once;
  Count count;
  std::size_t period = 1;  // lines in a round
  std::size_t rank = 0;    // The last line of a round gets the simplest shape but this many.
  std::size_t side = 0;    // of a board
  std::optional<InnerCount> inner;
  std::string sentinel;

  bool has_inner_repeat() const { return inner && inner->extent == Extent::counted; }
};

// Whether to assume a structure that the examples only hint at: that a few lines which all start
// with 1 or 2 are two kinds of query, or that all words follow a pattern such as `name12`. That
// hides every other word, so it is not done where a validator can tell which ones are allowed.
enum class Structure { guessed, evident };

struct Layout {
  Extent tests = Extent::once;  // if counted, by a first line of their own
  std::vector<Section> sections;
  std::string sentinel;  // after the last test
  Structure structure = Structure::guessed;
};

// The lines of each section, in one test of one example.
using Test = std::vector<Lines>;

// Nothing if the word is missing, or too large or too small to count anything.
std::optional<std::int64_t> count_in(Line line, std::size_t word);

// The side of the board that these lines start with, or 0 if they start with none.
std::size_t side_of_board(Lines lines);

// The lines of the round that starts with this one. Nothing if it lacks its inner count.
std::optional<std::int64_t> size_of_round(const Section& section, Line first);

// Moves the lines of one more section from `rest` to `test`. False if they are not there.
bool take_section(const Section& section, Lines& rest, Test& test);

struct Match {
  std::vector<Test> tests;
  std::vector<std::size_t> tests_per_example;
};

std::optional<Match> match(const Layout& layout, std::span<const Lines> examples);

// Layouts that may fit all of the examples, the simplest first. Linear in the examples' size.
// Those that cost up to `margin` more than the simplest are searched for too.
std::vector<Layout> find_layouts(std::span<const Lines> examples, double margin = 0,
                                 std::size_t most = 6);

}  // namespace refute::inference
