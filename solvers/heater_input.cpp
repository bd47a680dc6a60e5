#include "solvers/heater_input.h"

#include <fmt/core.h>

#include <optional>

namespace refute::heater {
namespace {

void check_facing(const Scanner& scanner, const Room& room, Cell cell, Direction outwards) {
  if (room.code(cell) != code_of(outwards)) return;
  scanner.fail_at_word(cell.column, fmt::format("the heater at ({}, {}) faces out of the room",
                                                cell.row + 1, cell.column + 1));
}

void read_cells(Scanner& scanner, Room& room) {
  const auto [rows, columns] = room.shape;
  scanner.begin_line();
  const Scanner first_row = scanner;
  for (int row = 0; row < rows; ++row) {
    scanner.read_row({&room.code({row, 0}), std::size_t(columns)}, kProbe);
    check_facing(scanner, room, {row, 0}, Direction::left);
    if (row == 0 || row == rows - 1) {
      const Direction outwards = row == 0 ? Direction::up : Direction::down;
      for (int column = 0; column < columns; ++column) {
        check_facing(scanner, room, {row, column}, outwards);
      }
    }
    check_facing(scanner, room, {row, columns - 1}, Direction::right);
  }
  const auto has_code = [&](int low, int high) {
    for (int index = 0; index < room.shape.area(); ++index) {
      if (room.codes[index] >= low && room.codes[index] <= high) return true;
    }
    return false;
  };
  if (!has_code(kEmpty + 1, kProbe - 1)) {
    first_row.fail_at_word(0, "the room must have at least one heater (a cell from 1 to 4)");
  }
  if (!has_code(kProbe, kProbe)) {
    first_row.fail_at_word(0, "the room must have at least one probe (a cell that is 5)");
  }
}

// Takes one or two digits and a space off `bytes`, with no branch; 0 if it holds anything else.
inline int take_coordinate(std::uint64_t& bytes, std::size_t& length) {
  const unsigned first = (bytes & 0xff) ^ '0';
  const unsigned second = (bytes >> 8 & 0xff) ^ '0';
  const unsigned has_two = second < 10 ? 1 : 0;
  bytes >>= 8 + 8 * has_two;
  const bool plain = (first - 1 < 9) & ((bytes & 0xff) == ' ');
  bytes >>= 8;
  length += 2 + has_two;
  return int((first + has_two * (9 * first + second)) * plain);
}

// The usual line, "x y t\n" with single spaces, fits in eight bytes.
std::optional<Wall> read_plain_wall(Scanner& scanner, Shape shape) {
  if (scanner.rest().size() < 8) return std::nullopt;
  std::uint64_t bytes = load_eight(scanner.rest().data());
  std::size_t length = 2;
  Wall wall;
  wall.x = take_coordinate(bytes, length);
  wall.y = take_coordinate(bytes, length);
  wall.t = int(bytes & 0xffff) ^ ('0' | '\n' << 8);
  if (wall.t > 1 || !shape.contains(wall.cell())) return std::nullopt;
  scanner.skip_line(length);
  return wall;
}

Wall read_wall(Scanner& scanner, Shape shape) {
  if (const std::optional<Wall> wall = read_plain_wall(scanner, shape)) return *wall;
  scanner.begin_line();
  Wall wall;
  wall.x = scanner.read_number("a wall's row x", 1, shape.rows);
  wall.y = scanner.read_number("a wall's column y", 1, shape.columns);
  wall.t = scanner.read_number("a wall's kind t", 0, 1);
  scanner.end_line("a wall's x, y and t");
  return wall;
}

[[noreturn]] void refuse_wall(const Scanner& scanner, const Room& room, Wall wall) {
  const auto say = [&](std::string_view fault) {
    return fmt::format("wall ({}, {}, {}) {}", wall.x, wall.y, wall.t, fault);
  };
  if (room.shape.contains(wall.cell() + wall.side())) {
    scanner.fail_at_word(0,
                         say(room.is_faced(wall) ? "stands between a heater and the cell it faces"
                                                 : "is listed twice"));
  }
  if (wall.t == 0)
    scanner.fail_at_word(0, say("lies outside the room: with t=0, x must be above 1"));
  scanner.fail_at_word(1, say(fmt::format("lies outside the room: with t=1, y must be below C={}",
                                          room.shape.columns)));
}

void read_walls(Scanner& scanner, Room& room) {
  scanner.begin_line();
  const int count = scanner.read_number("the number of walls W", 0, room.shape.area());
  scanner.end_line("W");
  room.wall_list.resize(count);
  for (Wall& listed : room.wall_list) {
    const Wall wall = read_wall(scanner, room.shape);
    if (!room.walls.is_open(wall.cell(), wall.side()) || room.is_faced(wall)) {
      refuse_wall(scanner, room, wall);
    }
    room.walls.add(wall);
    listed = wall;
  }
}

Room read_room(Scanner& scanner) {
  scanner.begin_line();
  const int rows = scanner.read_number("R", kMinSide, kMaxSide);
  const int columns = scanner.read_number("C", kMinSide, kMaxSide);
  Room room({rows, columns});
  room.goal = scanner.read_number("K", 1, kMaxGoal);
  scanner.end_line("R, C and K");
  read_cells(scanner, room);
  read_walls(scanner, room);
  scanner.end_input("the W walls");
  return room;
}

// A number below 100, and what follows it.
void append(std::string& text, int number, char then) {
  if (number >= 10) text += char('0' + number / 10);
  text += char('0' + number % 10);
  text += then;
}

}  // namespace

Parsed<Room> parse(std::string_view text) { return parse_with(read_room, text); }

std::string print(const Room& room) {
  const auto [rows, columns] = room.shape;
  std::string text = fmt::format("{} {} {}\n", rows, columns, room.goal);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      append(text, room.code({row, column}), column + 1 < columns ? ' ' : '\n');
    }
  }
  text += std::to_string(room.wall_list.size()) + '\n';
  for (const Wall& wall : room.wall_list) {
    append(text, wall.x, ' ');
    append(text, wall.y, ' ');
    append(text, wall.t, '\n');
  }
  return text;
}

}  // namespace refute::heater
