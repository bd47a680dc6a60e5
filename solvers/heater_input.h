// The input of BOJ 23289, with every rule checked.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solvers/heater_walls.h"
#include "solvers/scanner.h"

namespace refute::heater {

constexpr int kMaxGoal = 1000;

// A cell's code is one of these or a heater's Direction.
constexpr std::uint16_t kEmpty = 0;
constexpr std::uint16_t kProbe = 5;

constexpr std::uint16_t code_of(Direction facing) { return static_cast<std::uint16_t>(facing); }

struct Room {
  explicit Room(Shape of) : walls(of), shape(of) {}

  std::uint16_t& code(Cell cell) { return codes[shape.index(cell)]; }
  std::uint16_t code(Cell cell) const { return codes[shape.index(cell)]; }

  // Whether a wall between two cells would stand right in front of a heater.
  bool is_faced(Wall wall) const {
    return code(wall.cell()) == code_of(wall.side()) ||
           code(wall.cell() + wall.side()) == code_of(opposite(wall.side()));
  }

  void add_wall(Wall wall) {
    walls.add(wall);
    wall_list.push_back(wall);
  }

  bool operator==(const Room&) const = default;

  Plane codes;
  Walls walls;
  std::vector<Wall> wall_list;  // in the input's order
  Shape shape;
  int goal = 1;  // K
};

Parsed<Room> parse(std::string_view text);
std::string print(const Room& room);

}  // namespace refute::heater
