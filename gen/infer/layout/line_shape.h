// How the words of similar lines are laid out.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gen/infer/layout/layout.h"

namespace refute::inference {

constexpr double kImpossible = 1e18;  // as a cost

// Of a first line that counts the tests. If it is always 1, nothing else explains it as well.
constexpr double cost_of_test_count(bool is_always_one) { return is_always_one ? 1.4 : 2.5; }

struct Row {
  Line line;
  const Line* opener = nullptr;  // the first line of its round
  std::uint32_t test = 0;
  std::uint32_t position = 1;  // of its round
  std::uint32_t rounds = 1;
};

enum class Tail {
  none,
  own_count,      // counted by a word of the same line
  earlier_count,  // counted by a word of an earlier section
  round_count,    // counted by a word of the line that opens its round
  product,        // counted by the product of a word of an earlier section and the word before it
  listed_count,   // counted by the element of an earlier array at its round's position
  growing,        // as long as its round's position, as in a triangle
  shrinking,      // one shorter in each round, down to one
  constant,
  open,
};

// Single values and then perhaps an array; or a choice of shapes by the first word.
struct LineShape {
  std::size_t head = 0;
  Tail tail = Tail::none;
  Count count;                  // its scale is the number of words in an element
  std::string_view terminator;  // of an open array
  bool has_last_value = false;  // after an array that has a count
  std::string_view tag;
  std::vector<LineShape> choices;
  double cost = 0;  // of stating it, and of all that it leaves unexplained
};

// The lines at one place in the rounds of a section. In an inner repeat, each line is a round.
std::vector<Row> rows_of(std::span<const Test> tests, std::size_t index, const Section& section,
                         std::size_t phase);
std::vector<Row> rows_tagged(std::span<const Row> rows, std::string_view tag);

// An integer that later sections may refer to.
struct Scalar {
  WordPosition place;
  bool counts_something = false;
};

// A shape for each line in a round of each section, and their cost together.
struct Shapes {
  std::vector<std::vector<LineShape>> of_section;
  std::vector<Scalar> scalars;
  double cost = 0;
  double cost_of_tags = 0;  // the part of `cost` that says which kind each line is
};

// Fits the next section of `layout` that has no shapes yet.
void fit_section(const Layout& layout, std::span<const Test> tests, Shapes& shapes);
Shapes fit_shapes(const Layout& layout, const Match& match);

}  // namespace refute::inference
