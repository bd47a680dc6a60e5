// BOJ 2636 on bitboards. An hour is a few operations a row, and no air is flooded twice.
#pragma once

#include "solvers/cheese_input.h"

namespace refute::cheese {

class Melting {
 public:
  explicit Melting(const Plate& plate);

  bool has_cheese() const { return top_ <= bottom_; }
  // There must be cheese.
  void melt_for_an_hour();

  const Board& cheese() const { return cheese_; }
  // Also set beyond the plate.
  const Board& outside_air() const { return air_; }
  int count_last_melted() const;

 private:
  int flood_upwards(int row, Bits seeds);
  void open_holes();

  Board cheese_;
  Board air_;
  Board holes_{};
  Board melted_{};
  // No cheese, and so no hole, lies outside these rows.
  int top_ = 1;
  int bottom_;
  int last_top_ = 0;  // the same before the last hour
  int last_bottom_ = 0;
};

struct Answer {
  int hours = 0;
  int last_cells = 0;

  bool operator==(const Answer&) const = default;
};

Answer solve(const Plate& plate);

}  // namespace refute::cheese
