// What a strong contestant would write, to measure the tuned code against.
#pragma once

#include <string>
#include <vector>

#include "solvers/cheese_solver.h"
#include "solvers/heater_solver.h"

namespace refute::baseline {

// Wind worked out once, then flat lists of open pairs, edge cells and probes.
int solve_heater(const heater::Room& room);

// One 0-1 BFS over the numbers of an input: a cell melts in the hour that is its distance from the
// edge, where only cheese costs.
cheese::Answer solve_cheese(const std::vector<int>& numbers);

// Every number, through an istream and with no checks.
std::vector<int> read_numbers(const std::string& text);

}  // namespace refute::baseline
