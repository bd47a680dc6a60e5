#include "brute/heater.h"

#include <sstream>
#include <string>

namespace refute::brute {

Heater::Heater(std::string_view input) {
  std::istringstream in{std::string(input.substr(input.find_first_of("0123456789")))};
  in >> rows >> columns >> goal;
  code = wall_above = wall_right = temperature = last_blown_ = Grid(rows, std::vector(columns, 0));
  for (std::vector<int>& row : code) {
    for (int& cell : row) in >> cell;
  }
  int walls = 0;
  in >> walls;
  for (int x = 0, y = 0, t = 0; walls > 0; --walls) {
    in >> x >> y >> t;
    (t == 0 ? wall_above : wall_right)[x - 1][y - 1] = 1;
  }
}

int Heater::solve(const Watcher& after_step) {
  for (int round = 1; round <= 100; ++round) {
    blow();
    if (after_step) after_step(round, Step::wind);
    exchange();
    if (after_step) after_step(round, Step::exchange);
    cool();
    if (after_step) after_step(round, Step::cooling);
    if (probes_are_warm()) return round;
  }
  return 101;
}

bool Heater::can_step(int row, int column, int down, int right) const {
  if (down == -1) return row > 0 && wall_above[row][column] == 0;
  if (down == 1) return row + 1 < rows && wall_above[row + 1][column] == 0;
  if (right == -1) return column > 0 && wall_right[row][column - 1] == 0;
  return column + 1 < columns && wall_right[row][column] == 0;
}

void Heater::blow() {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (code[row][column] == 0) continue;
      ++blows_;
      if (code[row][column] == 1) warm(row, column + 1, 0, 1, 5);
      if (code[row][column] == 2) warm(row, column - 1, 0, -1, 5);
      if (code[row][column] == 3) warm(row - 1, column, -1, 0, 5);
      if (code[row][column] == 4) warm(row + 1, column, 1, 0, 5);
    }
  }
}

void Heater::warm(int row, int column, int down, int right, int gain) {
  if (last_blown_[row][column] == blows_) return;  // one heater warms a cell at most once
  last_blown_[row][column] = blows_;
  temperature[row][column] += gain;
  if (gain == 1) return;
  for (const int side : {-1, 0, 1}) {
    // The step sideways, if any, comes before the step forward.
    const int side_down = down == 0 ? side : 0;
    const int side_right = down == 0 ? 0 : side;
    if (side != 0 && !can_step(row, column, side_down, side_right)) continue;
    if (!can_step(row + side_down, column + side_right, down, right)) continue;
    warm(row + side_down + down, column + side_right + right, down, right, gain - 1);
  }
}

void Heater::exchange() {
  before_ = temperature;
  const auto trade = [&](int row, int column, int down, int right) {
    if (!can_step(row, column, down, right)) return;
    // Division rounds towards zero, so this is right whichever cell is the warmer.
    const int given = (before_[row][column] - before_[row + down][column + right]) / 4;
    temperature[row][column] -= given;
    temperature[row + down][column + right] += given;
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      trade(row, column, 0, 1);
      trade(row, column, 1, 0);
    }
  }
}

void Heater::cool() {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const bool on_edge = row == 0 || row == rows - 1 || column == 0 || column == columns - 1;
      if (on_edge && temperature[row][column] >= 1) --temperature[row][column];
    }
  }
}

bool Heater::probes_are_warm() const {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (code[row][column] == 5 && temperature[row][column] < goal) return false;
    }
  }
  return true;
}

}  // namespace refute::brute
