// The shape of lines that are all of one kind: single values, and then perhaps an array.
#pragma once

#include "gen/infer/layout/line_shape.h"

namespace refute::inference {

constexpr double kValueCost = 0.5;

// What is known about the place where the lines stand.
struct LineContext {
  std::span<const Test> tests;
  std::span<const Scalar> scalars;
  bool repeats = false;
  bool is_tagged = false;       // the first word is then not a value or a count
  std::size_t least_head = 0;   // later sections count with these words
  std::size_t opener_head = 0;  // the single values in the first line of a round, for later lines
  std::optional<WordPosition> count_of_rounds;  // if that is no unusual formula
  bool follows_data = false;                    // an array, a repeat or a word comes before it
  std::vector<std::size_t> lists;  // the earlier sections that are an array with that count
  Structure structure = Structure::guessed;
  std::size_t rank = 0;
};

// The cheapest shape, or the next ones if the context has a rank.
LineShape fit_plain(std::span<const Row> rows, const LineContext& context);

}  // namespace refute::inference
