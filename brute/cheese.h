// BOJ 2636, word for word. The input must be valid.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace refute::brute {

class Cheese {
 public:
  enum class Cell { hole, cheese, outside_air, melting };
  using Watcher = std::function<void(int hour)>;

  struct Answer {
    int hours = 0;
    int last_cells = 0;
  };

  explicit Cheese(std::string_view input);

  // Calls `each_hour`, if there is one, when the cells that melt in that hour are marked.
  Answer solve(const Watcher& each_hour = {});

  int rows = 0;
  int columns = 0;
  std::vector<std::vector<Cell>> cells;  // [row][column], from 0

 private:
  int count_cheese() const;
  void let_air_in();
  void clear_all_but_cheese();
};

}  // namespace refute::brute
