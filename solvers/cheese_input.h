// The input of BOJ 2636, with every rule checked.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "solvers/scanner.h"

namespace refute::cheese {

constexpr int kMinSide = 3;
constexpr int kMaxSide = 100;

using Bits = __uint128_t;  // one row: bit k is column k
using Board = std::array<Bits, kMaxSide>;

// The columns from `first` up to, but not including, `last`.
constexpr Bits columns_between(int first, int last) {
  return (Bits{1} << last) - (Bits{1} << first);
}

struct Plate {
  int rows = kMinSide;
  int columns = kMinSide;
  Board cheese{};

  bool has_cheese(int row, int column) const { return (cheese[row] >> column & 1) != 0; }

  // The cells of a row that are not on the edge.
  Bits inside(int row) const {
    return row == 0 || row == rows - 1 ? 0 : columns_between(1, columns - 1);
  }

  bool operator==(const Plate&) const = default;
};

Parsed<Plate> parse(std::string_view text);
std::string print(const Plate& plate);

}  // namespace refute::cheese
