// The formulas of earlier numbers that may limit a number, such as `k <= r-l+1`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/infer/columns/term.h"

namespace refute::inference {

// A bound is believed if it was met exactly in this many rows, with different numbers in them.
// There are many unusual formulas, so one of those is more likely to fit by chance.
constexpr std::size_t kTightRows = 3;
constexpr std::size_t kTightRowsIfUnusual = 8;

enum class Side { lower, upper };

// A rule with `<=`, which limits a column to `value` from one side.
struct Bound {
  std::string rule;
  Side side;
  std::function<format::Wide(std::size_t row)> value;
  // Of the rows that meet it exactly, the ones where no other rule stops the column.
  std::size_t tight_rows = kTightRows;
  // Statements often have this bound, although random inputs seldom meet it exactly.
  bool is_usual = false;
  // The largest sum, product or distance that was seen, if that is the limit.
  std::optional<format::Wide> constant;
  std::function<bool(std::size_t row)> is_telling = [](std::size_t) { return true; };
};

// The bounds to try on the column. Most of them do not hold. They refer to the arguments.
std::vector<Bound> possible_bounds(const Column& column, std::span<const Term> earlier,
                                   std::span<const Term> usual_limits);

}  // namespace refute::inference
