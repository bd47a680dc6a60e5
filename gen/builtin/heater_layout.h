// Where a generated room has its heaters and walls.
#pragma once

#include "gen/random.h"
#include "solvers/heater_input.h"

namespace refute::heater {

// At least one heater, and at least one cell left empty for a probe.
void place_heaters(Random& random, Room& room);

// The same, with a heater in nearly every cell.
void crowd_with_heaters(Random& random, Room& room);

void place_walls(Random& random, Room& room);

// Adds the wall on one side of a cell, unless a rule forbids it.
void try_wall(Room& room, Cell cell, Direction side);

}  // namespace refute::heater
