#include "brute/cheese.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>

namespace refute::brute {

Cheese::Cheese(std::string_view input) {
  std::istringstream in{std::string(input.substr(input.find_first_of("0123456789")))};
  in >> rows >> columns;
  cells.assign(rows, std::vector<Cell>(columns));
  for (std::vector<Cell>& row : cells) {
    for (Cell& cell : row) {
      char digit = 0;
      in >> digit;
      cell = digit == '1' ? Cell::cheese : Cell::hole;
    }
  }
}

Cheese::Answer Cheese::solve(const Watcher& each_hour) {
  Answer answer;
  while (const int left = count_cheese()) {
    answer = {.hours = answer.hours + 1, .last_cells = left};
    let_air_in();
    if (each_hour) each_hour(answer.hours);
    clear_all_but_cheese();
  }
  return answer;
}

int Cheese::count_cheese() const {
  int count = 0;
  for (const std::vector<Cell>& row : cells) {
    count += static_cast<int>(std::count(row.begin(), row.end(), Cell::cheese));
  }
  return count;
}

// The edge has no cheese, so a flood from one corner reaches all of it.
void Cheese::let_air_in() {
  std::vector<std::pair<int, int>> pending;
  const auto touch = [&](int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) return;
    Cell& cell = cells[row][column];
    if (cell == Cell::cheese) cell = Cell::melting;
    if (cell != Cell::hole) return;
    cell = Cell::outside_air;
    pending.emplace_back(row, column);
  };
  touch(0, 0);
  while (!pending.empty()) {
    const auto [row, column] = pending.back();
    pending.pop_back();
    touch(row - 1, column);
    touch(row + 1, column);
    touch(row, column - 1);
    touch(row, column + 1);
  }
}

void Cheese::clear_all_but_cheese() {
  for (std::vector<Cell>& row : cells) {
    for (Cell& cell : row) {
      if (cell != Cell::cheese) cell = Cell::hole;
    }
  }
}

}  // namespace refute::brute
