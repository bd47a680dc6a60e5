// Which steps are possible in a heater room.
#pragma once

#include <cstdint>

#include "solvers/heater_grid.h"

namespace refute::heater {

// As the statement lists it: above (t=0) or to the right of (t=1) the cell at row x and column y,
// both counted from 1.
struct Wall {
  int x = 0;
  int y = 0;
  int t = 0;

  static Wall beside(Cell cell, Direction side);

  Cell cell() const { return {x - 1, y - 1}; }
  Direction side() const { return static_cast<Direction>(3 - 2 * t); }

  bool operator==(const Wall&) const = default;
};

constexpr std::uint16_t bit_of(Direction side) { return 1 << static_cast<int>(side); }

// A wall is marked on both of its sides, and the room's outline counts as walls, so that "may I
// step this way?" is one look-up.
class Walls {
 public:
  explicit Walls(Shape shape);

  bool is_open(Cell from, Direction side) const {
    return (open_sides_[shape_.index(from)] & bit_of(side)) != 0;
  }

  // The wall must lie between two cells of the room.
  void add(Wall wall) {
    open_sides_[shape_.index(wall.cell())] &= ~bit_of(wall.side());
    open_sides_[shape_.index(wall.cell() + wall.side())] &= ~bit_of(opposite(wall.side()));
  }

  // For each cell, the bit_of every side that is open.
  const Plane& open_sides() const { return open_sides_; }

  bool operator==(const Walls&) const = default;

 private:
  Plane open_sides_;
  Shape shape_;
};

}  // namespace refute::heater
