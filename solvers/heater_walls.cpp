#include "solvers/heater_walls.h"

#include <algorithm>

namespace refute::heater {

Wall Wall::beside(Cell cell, Direction side) {
  if (side == Direction::left || side == Direction::down) cell = cell + side;
  const bool upright = side == Direction::left || side == Direction::right;
  return {.x = cell.row + 1, .y = cell.column + 1, .t = upright ? 1 : 0};
}

Walls::Walls(Shape shape) : shape_(shape) {
  constexpr std::uint16_t kAllSides = bit_of(Direction::right) | bit_of(Direction::left) |
                                      bit_of(Direction::up) | bit_of(Direction::down);
  std::fill_n(open_sides_.data(), shape.area(), kAllSides);
  const auto close = [&](Cell cell, Direction side) {
    open_sides_[shape.index(cell)] &= ~bit_of(side);
  };
  for (int row = 0; row < shape.rows; ++row) {
    close({row, 0}, Direction::left);
    close({row, shape.columns - 1}, Direction::right);
  }
  for (int column = 0; column < shape.columns; ++column) {
    close({0, column}, Direction::up);
    close({shape.rows - 1, column}, Direction::down);
  }
}

}  // namespace refute::heater
