#include "bench/solver_baselines.h"

#include <algorithm>
#include <sstream>

namespace refute::baseline {
namespace {

using namespace heater;
using Cells = std::array<int, kMaxSide * kMaxSide>;

// The wind's front is a row of flags, one for each sideways offset.
void add_wind(const Room& room, int heater, Direction forward, Cells& wind) {
  const auto is_open = [&](int cell, Direction side) {
    return (room.walls.open_sides()[cell] & bit_of(side)) != 0;
  };
  const Direction side = across(forward);
  const int ahead = room.shape.stride(forward);
  const int aside = room.shape.stride(side);
  unsigned front = 1 << kWindReach;
  for (int depth = 0; depth < kWindReach; ++depth) {
    unsigned next = 0;
    for (int offset = -depth; offset <= depth; ++offset) {
      const unsigned flag = 1 << (kWindReach + offset);
      if ((front & flag) == 0) continue;
      const int cell = heater + (depth + 1) * ahead + offset * aside;
      wind[cell] += kWindReach - depth;
      if (is_open(cell, forward)) next |= flag;
      if (is_open(cell, side) && is_open(cell + aside, forward)) next |= flag << 1;
      if (is_open(cell, opposite(side)) && is_open(cell - aside, forward)) next |= flag >> 1;
    }
    front = next;
  }
}

}  // namespace

int solve_heater(const Room& room) {
  const Shape shape = room.shape;
  Cells wind{};
  std::vector<std::pair<int, int>> pairs;
  std::vector<int> edge;
  std::vector<int> probes;
  for (int index = 0; index < shape.area(); ++index) {
    const Cell cell = shape.cell(index);
    const int code = room.codes[index];
    if (code == kProbe) probes.push_back(index);
    if (code != kEmpty && code != kProbe) add_wind(room, index, Direction(code), wind);
    if (cell.row % (shape.rows - 1) == 0 || cell.column % (shape.columns - 1) == 0)
      edge.push_back(index);
    for (const Direction side : {Direction::right, Direction::down}) {
      if (room.walls.is_open(cell, side)) pairs.emplace_back(index, shape.index(cell + side));
    }
  }
  Cells temperature{};
  for (int round = 1; round <= kMaxRounds; ++round) {
    for (std::size_t index = 0; index < wind.size(); ++index) temperature[index] += wind[index];
    const Cells before = temperature;
    for (const auto& [one, other] : pairs) {
      const int flow = (before[one] - before[other]) / 4;
      temperature[one] -= flow;
      temperature[other] += flow;
    }
    for (const int index : edge) temperature[index] -= temperature[index] > 0 ? 1 : 0;
    const auto is_warm = [&](int index) { return temperature[index] >= room.goal; };
    if (std::all_of(probes.begin(), probes.end(), is_warm)) return round;
  }
  return kMaxRounds + 1;
}

cheese::Answer solve_cheese(const std::vector<int>& numbers) {
  constexpr int kArea = cheese::kMaxSide * cheese::kMaxSide;
  const int columns = numbers[1];
  const int area = numbers[0] * columns;
  const int* is_cheese = &numbers[2];
  // The edge is all air, so a step that wraps from one row to the next does no harm.
  std::array<bool, kArea> seen{true};
  std::array<std::int16_t, 2 * kArea> deque;
  int front = kArea;
  int back = kArea + 1;
  deque[front] = 0;
  cheese::Answer answer;
  for (;; ++answer.hours) {
    const int next_hour = back;
    while (front < next_hour) {
      const int cell = deque[front++];
      for (const int next : {cell - 1, cell + 1, cell - columns, cell + columns}) {
        if (next < 0 || next >= area || seen[next]) continue;
        seen[next] = true;
        deque[is_cheese[next] != 0 ? back++ : --front] = std::int16_t(next);
      }
    }
    if (back == next_hour) return answer;
    answer.last_cells = back - next_hour;
  }
}

std::vector<int> read_numbers(const std::string& text) {
  std::istringstream in(text);
  std::vector<int> numbers;
  numbers.reserve(text.size() / 2);
  for (int number = 0; in >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace refute::baseline
