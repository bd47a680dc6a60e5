// The heater parser against the statement's rules, written out plainly.
#include <set>

#include "fuzz/parser_check.h"
#include "solvers/heater_input.h"

using namespace refute;
using namespace refute::fuzz;

namespace {

using Grid = std::vector<std::vector<int>>;

bool is_allowed(const Grid& grid, std::size_t x, std::size_t y, int t) {
  const int code = grid[x - 1][y - 1];
  if (t == 0) return x > 1 && code != 3 && grid[x - 2][y - 1] != 4;
  return y < grid[0].size() && code != 1 && grid[x - 1][y] != 2;
}

std::size_t find_fault(PlainReader& in) {
  const auto header = in.read({{2, 20}, {2, 20}, {1, 1000}});
  if (!header) return in.line();
  const int rows = (*header)[0];
  const int columns = (*header)[1];

  Grid grid;
  std::set<int> codes;
  std::size_t first_row = 0;
  for (int x = 1; x <= rows; ++x) {
    const auto row = in.read(std::vector<Range>(columns, {0, 5}));
    if (!row || row->front() == 2 || row->back() == 1) return in.line();
    for (const int code : *row) {
      if ((x == 1 && code == 3) || (x == rows && code == 4)) return in.line();
      if (code != 0) codes.insert(code);
    }
    if (x == 1) first_row = in.line();
    grid.push_back(*row);
  }
  if (!codes.contains(5) || codes.size() < 2) return first_row;

  const auto count = in.read({{0, rows * columns}});
  if (!count) return in.line();
  std::set<std::vector<int>> walls;
  for (int listed = 0; listed < count->front(); ++listed) {
    const auto wall = in.read({{1, rows}, {1, columns}, {0, 1}});
    if (!wall || !is_allowed(grid, (*wall)[0], (*wall)[1], (*wall)[2])) return in.line();
    if (!walls.insert(*wall).second) return in.line();
  }
  return in.is_finished() ? 0 : in.line();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check_parser(as_text(data, size), heater::parse, find_fault);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  return mutate_near_valid(data, size, max_size, seed, mutate_heater);
}
