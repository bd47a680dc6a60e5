// Steps, wind and heat flow among any walls, even more than the statement allows: against the naive
// twin, and in mirrored and rotated rooms.
#include <algorithm>

#include "brute/heater.h"
#include "fuzz/symmetry.h"
#include "fuzz/target.h"
#include "solvers/heater_solver.h"

using namespace refute;
using namespace refute::heater;
using fuzz::require;

namespace {

constexpr int kRounds = 3;

// Two bytes give the sides. Each further byte is a cell: its code, and a bit for each wall. They
// repeat if there are too few, so that a short input can fill a large room.
Room decode(std::span<const std::uint8_t> bytes) {
  constexpr int kSides = kMaxSide - kMinSide + 1;
  Room room({kMinSide + bytes[0] % kSides, kMinSide + bytes[1] % kSides});
  const auto byte_of = [&](int index) { return bytes[2 + index % (bytes.size() - 2)]; };
  for (int index = 0; index < room.shape.area(); ++index) {
    const int code = byte_of(index) >> 2 & 7;
    if (code >= 1 && code <= 4 && room.shape.contains(room.shape.cell(index) + Direction(code))) {
      room.codes[index] = code;
    }
  }
  for (int index = 0; index < room.shape.area(); ++index) {
    const Cell cell = room.shape.cell(index);
    for (const int t : {0, 1}) {
      const Wall wall{cell.row + 1, cell.column + 1, t};
      const bool fits = room.shape.contains(cell + wall.side()) && !room.is_faced(wall);
      if (fits && (byte_of(index) >> t & 1) != 0) room.add_wall(wall);
    }
  }
  return room;
}

void check_steps(const Room& room, const brute::Heater& twin) {
  for (int index = 0; index < room.shape.area(); ++index) {
    const Cell cell = room.shape.cell(index);
    for (const Direction side : kDirections) {
      const bool is_open = room.walls.is_open(cell, side);
      if (room.shape.contains(cell + side)) {
        require(is_open == room.walls.is_open(cell + side, opposite(side)),
                "a wall blocks from both sides");
      }
      const Cell step = Cell{} + side;
      require(is_open == twin.can_step(cell.row, cell.column, step.row, step.column),
              "the same steps are open as for the twin");
    }
  }
}

bool equals(const Plane& plane, const brute::Heater::Grid& grid) {
  const std::uint16_t* values = plane.data();
  for (const std::vector<int>& row : grid) {
    if (!std::equal(row.begin(), row.end(), values)) return false;
    values += row.size();
  }
  return true;
}

// The temperatures after the last round.
Plane check_against_twin(const Room& room) {
  brute::Heater twin(print(room));
  check_steps(room, twin);
  Simulation simulation(room);
  for (int round = 1; round <= kRounds; ++round) {
    twin.blow();
    if (round == 1) require(equals(wind_of(room), twin.temperature), "the wind equals the twin's");
    twin.exchange();
    twin.cool();
    simulation.play_round();
    require(equals(simulation.temperatures(), twin.temperature), "heat flows as for the twin");
  }
  return simulation.temperatures();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 3) return -1;  // keeps it out of the corpus
  const Room room = decode({data, size});
  const Plane temperatures = check_against_twin(room);
  for (const bool transposes : {false, true}) {
    const fuzz::Symmetry move{room.shape, transposes};
    const Room image = move(room);
    const Plane moved = check_against_twin(image);
    for (int index = 0; index < room.shape.area(); ++index) {
      require(moved[image.shape.index(move(room.shape.cell(index)))] == temperatures[index],
              "a mirrored or rotated room warms the same");
    }
  }
  return 0;
}
