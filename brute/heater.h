// BOJ 23289, word for word. The input must be valid.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace refute::brute {

class Heater {
 public:
  using Grid = std::vector<std::vector<int>>;  // [row][column], from 0
  enum class Step { wind, exchange, cooling };
  using Watcher = std::function<void(int round, Step step)>;

  explicit Heater(std::string_view input);

  // The number of rounds, or 101. Calls `after_step`, if there is one, after every step.
  int solve(const Watcher& after_step = {});

  void blow();
  void exchange();
  void cool();

  // Whether heat can pass from a cell to the one beside it at (row + down, column + right).
  bool can_step(int row, int column, int down, int right) const;

  int rows = 0;
  int columns = 0;
  int goal = 0;
  Grid code;
  Grid wall_above;
  Grid wall_right;
  Grid temperature;

 private:
  void warm(int row, int column, int down, int right, int gain);
  bool probes_are_warm() const;

  int blows_ = 0;    // counts each time that a heater blows
  Grid before_;      // the temperatures when the exchange began
  Grid last_blown_;  // the blow that last warmed each cell
};

}  // namespace refute::brute
