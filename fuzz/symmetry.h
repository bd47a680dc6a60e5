// Mirrored and rotated heater rooms.
#pragma once

#include "solvers/heater_input.h"

namespace refute::fuzz {

// Rows and columns swap if `transposes`; then left and right swap. The two make a quarter turn.
struct Symmetry {
  heater::Shape shape;  // before
  bool transposes = false;

  heater::Cell operator()(heater::Cell cell) const {
    if (transposes) return {cell.column, shape.rows - 1 - cell.row};
    return {cell.row, shape.columns - 1 - cell.column};
  }

  heater::Direction operator()(heater::Direction direction) const {
    using enum heater::Direction;
    constexpr std::array kMirrored = {left, right, up, down};
    constexpr std::array kRotated = {down, up, right, left};
    return (transposes ? kRotated : kMirrored)[static_cast<int>(direction) - 1];
  }

  heater::Room operator()(const heater::Room& room) const {
    using namespace heater;
    const Symmetry& move = *this;
    Room image(transposes ? Shape{shape.columns, shape.rows} : shape);
    image.goal = room.goal;
    for (int index = 0; index < shape.area(); ++index) {
      const std::uint16_t code = room.codes[index];
      const bool is_heater = code != kEmpty && code != kProbe;
      image.code(move(shape.cell(index))) = is_heater ? code_of(move(Direction(code))) : code;
    }
    for (const Wall& wall : room.wall_list) {
      image.add_wall(Wall::beside(move(wall.cell()), move(wall.side())));
    }
    return image;
  }
};

}  // namespace refute::fuzz
