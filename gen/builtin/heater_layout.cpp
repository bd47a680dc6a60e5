#include "gen/builtin/heater_layout.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <vector>

#include "gen/builtin/choices.h"
#include "solvers/heater_solver.h"

namespace refute::heater {
namespace {

Cell any_cell(Random& random, Shape shape) {
  if (random.chance(0.1))
    return {random.between(0, 1) * (shape.rows - 1), random.between(0, 1) * (shape.columns - 1)};
  return {favouring_ends(random, 0, shape.rows - 1), favouring_ends(random, 0, shape.columns - 1)};
}

Cell cell_near(Random& random, Shape shape, Cell centre, int distance) {
  const auto near = [&](int middle, int side) {
    return random.between(std::max(middle - distance, 0), std::min(middle + distance, side - 1));
  };
  return {near(centre.row, shape.rows), near(centre.column, shape.columns)};
}

// On the edge, the heater turns round rather than face out.
void put_heater(Room& room, Cell cell, Direction facing) {
  room.code(cell) = code_of(room.shape.contains(cell + facing) ? facing : opposite(facing));
}

Direction towards(Cell from, Cell to) {
  if (std::abs(to.row - from.row) > std::abs(to.column - from.column)) {
    return to.row > from.row ? Direction::down : Direction::up;
  }
  return to.column > from.column ? Direction::right : Direction::left;
}

// With only some of the four directions, the others do not hide a mistake in one of them.
void scatter(Random& random, Room& room, int count) {
  std::array directions = kDirections;
  random.shuffle(directions);
  const int kinds = random.chance(0.5) ? 4 : random.between(1, 3);
  for (; count > 0; --count) {
    const Cell cell = any_cell(random, room.shape);
    put_heater(room, cell, directions[random.below(kinds)]);
  }
}

// Close together, so that cones overlap even in a large room.
void cluster(Random& random, Room& room) {
  const Cell centre = any_cell(random, room.shape);
  const int distance = random.between(1, 4);
  for (int count = favouring_small(random, 2, 16); count > 0; --count) {
    const Cell cell = cell_near(random, room.shape, centre, distance);
    put_heater(room, cell, random.pick(kDirections));
  }
}

// All aimed at one cell, which then gains up to the greatest heat that the rules allow.
void converge(Random& random, Room& room) {
  const Cell middle = {room.shape.rows / 2, room.shape.columns / 2};
  const Cell focus = random.chance(0.5) ? middle : any_cell(random, room.shape);
  const int distance = random.chance(0.5) ? kWindReach : random.between(1, kWindReach);
  const double density = random.chance(0.5) ? 1 : random.fraction();
  for (int index = 0; index < room.shape.area(); ++index) {
    const Cell cell = room.shape.cell(index);
    const int away = std::max(std::abs(cell.row - focus.row), std::abs(cell.column - focus.column));
    if (away <= distance && random.chance(density)) put_heater(room, cell, towards(cell, focus));
  }
}

void fill(Random& random, Room& room, double density) {
  for (int index = 0; index < room.shape.area(); ++index) {
    if (random.chance(density)) put_heater(room, room.shape.cell(index), random.pick(kDirections));
  }
}

void ensure_heater_and_space(Random& random, Room& room) {
  const auto spaces = std::count(room.codes.data(), room.codes.data() + room.shape.area(), kEmpty);
  if (spaces == 0) room.code(any_cell(random, room.shape)) = kEmpty;
  if (spaces == room.shape.area()) scatter(random, room, 1);
}

// Every possible wall in a random order, until there are `count`.
void scatter_walls(Random& random, Room& room, int count) {
  std::vector<Wall> walls;
  const auto only = random.below(8);  // 0 or 1: only that kind
  for (int x = 1; x <= room.shape.rows; ++x) {
    for (int y = 1; y <= room.shape.columns; ++y) {
      if (only != 1) walls.push_back({x, y, 0});
      if (only != 0) walls.push_back({x, y, 1});
    }
  }
  for (; !walls.empty() && std::ssize(room.wall_list) < count; walls.pop_back()) {
    std::swap(walls[random.below(walls.size())], walls.back());
    try_wall(room, walls.back().cell(), walls.back().side());
  }
}

// A few walls where a heater's wind meets them.
void obstruct_wind(Random& random, Room& room) {
  int index = int(random.below(room.shape.area()));
  while (room.codes[index] == kEmpty) index = (index + 1) % room.shape.area();
  Cell centre = room.shape.cell(index);
  for (int steps = random.between(1, kWindReach - 1); steps > 0; --steps) {
    const Cell next = centre + static_cast<Direction>(room.codes[index]);
    if (room.shape.contains(next)) centre = next;
  }
  const int distance = random.between(0, 3);
  for (int count = favouring_small(random, 1, 16); count > 0; --count) {
    const Cell cell = cell_near(random, room.shape, centre, distance);
    try_wall(room, cell, random.pick(kDirections));
  }
}

// A box keeps heat in or out; one that reaches the room's edge is a partition.
void enclose(Random& random, Room& room) {
  const Cell one = any_cell(random, room.shape);
  const Cell other = cell_near(random, room.shape, one, favouring_small(random, 0, kMaxSide));
  const auto [top, bottom] = std::minmax(one.row, other.row);
  const auto [left, right] = std::minmax(one.column, other.column);
  const double gaps = random.chance(0.5) ? 0 : 0.2;
  const auto build = [&](Cell cell, Direction side) {
    if (!random.chance(gaps)) try_wall(room, cell, side);
  };
  for (int row = top; row <= bottom; ++row) {
    build({row, left}, Direction::left);
    build({row, right}, Direction::right);
  }
  for (int column = left; column <= right; ++column) {
    build({top, column}, Direction::up);
    build({bottom, column}, Direction::down);
  }
}

}  // namespace

void try_wall(Room& room, Cell cell, Direction side) {
  if (std::ssize(room.wall_list) == room.shape.area() || !room.walls.is_open(cell, side)) return;
  const Wall wall = Wall::beside(cell, side);
  if (!room.is_faced(wall)) room.add_wall(wall);
}

void place_heaters(Random& random, Room& room) {
  const auto roll = random.below(100);
  if (roll < 40) {
    scatter(random, room, random.between(1, 3));
  } else if (roll < 65) {
    scatter(random, room, favouring_small(random, 1, room.shape.area()));
  } else if (roll < 80) {
    cluster(random, room);
  } else if (roll < 92) {
    converge(random, room);
  } else {
    fill(random, room, std::min(1.0, 1.3 * random.fraction()));
  }
  ensure_heater_and_space(random, room);
}

void crowd_with_heaters(Random& random, Room& room) {
  fill(random, room, 1);
  ensure_heater_and_space(random, room);
}

void place_walls(Random& random, Room& room) {
  const int area = room.shape.area();
  const auto roll = random.below(100);
  if (roll < 22) return;
  if (roll < 50) {
    for (int spots = random.between(1, 2); spots > 0; --spots) obstruct_wind(random, room);
  } else if (roll < 70) {
    scatter_walls(random, room, favouring_small(random, 1, area));
  } else if (roll < 80) {
    scatter_walls(random, room, random.between(1, area));
  } else if (roll < 86) {
    scatter_walls(random, room, area);
  } else {
    for (int boxes = random.between(1, 3); boxes > 0; --boxes) enclose(random, room);
  }
  if (random.chance(0.8)) {
    random.shuffle(room.wall_list);
  } else {
    std::ranges::sort(room.wall_list, [](Wall a, Wall b) {
      return std::tie(a.x, a.y, a.t) < std::tie(b.x, b.y, b.t);
    });
  }
}

}  // namespace refute::heater
