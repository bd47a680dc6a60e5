// Mutations that keep a built-in problem's input valid. Inputs stay text, so that a corpus file or
// a finding can be given to any solution.
#pragma once

#include <algorithm>
#include <string>

#include "fuzz/target.h"
#include "gen/builtin/choices.h"
#include "gen/builtin/generators.h"
#include "gen/builtin/heater_layout.h"
#include "solvers/cheese_input.h"

namespace refute::fuzz {

// As a custom mutator returns it: the new size, or 0 to be asked again.
inline std::size_t copy_to_fuzzer(const std::string& text, std::uint8_t* data,
                                  std::size_t max_size) {
  if (text.size() > max_size) return 0;
  std::copy(text.begin(), text.end(), data);
  return text.size();
}

// Half of the time, the same length.
inline int resized(Random& random, int side, int lowest, int highest) {
  return random.chance(0.5) ? side : std::clamp(side + random.between(-2, 1), lowest, highest);
}

// Moves, crops or extends the room, then changes a few cells, walls and K.
inline std::string mutate_heater(Random& random, std::string_view text) {
  using namespace heater;
  const Parsed<Room> parsed = parse(text);
  const Room* old = std::get_if<Room>(&parsed);
  if (old == nullptr || random.chance(0.05)) return generate_heater(random, {.cap = 20});

  Room room({resized(random, old->shape.rows, kMinSide, kMaxSide),
             resized(random, old->shape.columns, kMinSide, kMaxSide)});
  const Cell shift =
      random.chance(0.8) ? Cell{} : Cell{random.between(-1, 1), random.between(-1, 1)};
  const auto moved = [&](Cell cell) {
    return Cell{cell.row + shift.row, cell.column + shift.column};
  };
  const auto any_cell = [&] { return room.shape.cell(int(random.below(room.shape.area()))); };
  const auto put = [&](Cell cell, std::uint16_t code) {
    const bool is_heater = code != kEmpty && code != kProbe;
    if (is_heater && !room.shape.contains(cell + Direction(code))) return;
    if (room.shape.contains(cell)) room.code(cell) = code;
  };
  const auto count = [&](std::uint16_t code) {
    return std::count(room.codes.data(), room.codes.data() + room.shape.area(), code);
  };
  for (int index = 0; index < old->shape.area(); ++index) {
    put(moved(old->shape.cell(index)), old->codes[index]);
  }
  for (int edits = random.between(0, 2);
       edits > 0 || count(kProbe) == 0 || count(kProbe) + count(kEmpty) == room.shape.area();
       --edits) {
    const Cell cell = any_cell();
    put(cell, random.chance(0.4) ? kEmpty : random.between(kEmpty, kProbe));
  }

  const double loss = random.chance(0.7) ? 0 : random.fraction();
  for (const Wall& wall : old->wall_list) {
    const Cell cell = moved(wall.cell());
    if (room.shape.contains(cell) && !random.chance(loss)) try_wall(room, cell, wall.side());
  }
  while (random.chance(0.4)) {
    const Cell cell = any_cell();
    try_wall(room, cell, random.pick(kDirections));
  }
  room.goal = random.chance(0.7) ? old->goal : favouring_small(random, 1, kMaxGoal);
  return print(room);
}

// Moves, crops or extends the plate, then fills or clears a few blocks.
inline std::string mutate_cheese(Random& random, std::string_view text) {
  using namespace cheese;
  const Parsed<Plate> parsed = parse(text);
  const Plate* old = std::get_if<Plate>(&parsed);
  if (old == nullptr || random.chance(0.05)) return generate_cheese(random, {.cap = 100});

  Plate plate{.rows = resized(random, old->rows, kMinSide, kMaxSide),
              .columns = resized(random, old->columns, kMinSide, kMaxSide)};
  const int up = random.chance(0.2) ? 1 : 0;
  const int left = random.chance(0.2) ? 1 : 0;
  for (int row = 1; row < plate.rows - 1; ++row) {
    plate.cheese[row] = old->cheese[row + up] >> left & plate.inside(row);
  }
  while (random.chance(0.5) || plate.cheese == Board{}) {
    const int top = random.between(1, plate.rows - 2);
    const int bottom = favouring_small(random, top, plate.rows - 2);
    const int first = random.between(1, plate.columns - 2);
    const Bits block =
        columns_between(first, favouring_small(random, first + 1, plate.columns - 1));
    const bool fill = random.chance(0.5);
    for (int row = top; row <= bottom; ++row) {
      plate.cheese[row] = fill ? plate.cheese[row] | block : plate.cheese[row] & ~block;
    }
  }
  return print(plate);
}

}  // namespace refute::fuzz
