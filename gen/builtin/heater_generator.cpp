// With random probes and K, nearly every answer is 101, and mistakes stay hidden. Probes do not
// affect heat, so the room is simulated first. Then the probes and K are chosen so that a change of
// one degree changes the answer.
#include <algorithm>
#include <cstdlib>
#include <vector>

#include "gen/builtin/choices.h"
#include "gen/builtin/generators.h"
#include "gen/builtin/heater_layout.h"
#include "solvers/heater_solver.h"

namespace refute::heater {
namespace {

// The temperature of every cell after each round, from round 0.
class History {
 public:
  History(const Room& room, int rounds)
      : area_(room.shape.area()), temperatures_(std::size_t(rounds + 1) * area_) {
    Simulation simulation(room);
    for (int round = 1; round <= rounds; ++round) {
      simulation.play_round();
      std::copy_n(simulation.temperatures().data(), area_, &temperatures_[round * area_]);
    }
  }

  int at(int round, int cell) const { return temperatures_[round * area_ + cell]; }

  int coldest(int round, const std::vector<int>& cells) const {
    int least = at(round, cells.front());
    for (const int cell : cells) least = std::min(least, at(round, cell));
    return least;
  }

 private:
  std::size_t area_;
  std::vector<std::uint16_t> temperatures_;
};

struct Test {
  std::vector<int> probes;
  int goal = 1;
};

std::vector<int> shuffled_empty_cells(Random& random, const Room& room) {
  std::vector<int> cells;
  for (int index = 0; index < room.shape.area(); ++index) {
    if (room.codes[index] == kEmpty) cells.push_back(index);
  }
  random.shuffle(cells);
  return cells;
}

// The round in which the probes are meant to reach K, or just miss it.
int choose_round(Random& random) {
  const auto roll = random.below(100);
  if (roll < 30) return random.between(1, 6);
  if (roll < 55) return favouring_small(random, 1, kMaxRounds);
  if (roll < 92) return random.between(1, kMaxRounds);
  return random.between(kMaxRounds - 1, kMaxRounds + 1);
}

std::vector<int> choose_probes(Random& random, const Room& room, const History& history, int round,
                               std::vector<int> cells) {
  const auto keep_if_any = [&](auto is_wanted) {
    if (std::ranges::any_of(cells, is_wanted)) {
      std::erase_if(cells, [&](int cell) { return !is_wanted(cell); });
    }
  };
  if (random.chance(0.95)) keep_if_any([&](int cell) { return history.at(round, cell) > 0; });
  if (random.chance(0.6))
    keep_if_any([&](int cell) { return history.at(round, cell) <= kMaxGoal; });
  const auto roll = random.below(100);
  if (roll < 10 && !room.wall_list.empty()) {
    const Wall wall = room.wall_list[favouring_ends(random, 0, int(room.wall_list.size()) - 1)];
    keep_if_any([&](int cell) {
      return cell == room.shape.index(wall.cell()) ||
             cell == room.shape.index(wall.cell() + wall.side());
    });
  } else if (roll < 30) {
    // On the room's edge, or in a corner.
    Direction side = random.pick(kDirections);
    const auto is_on_edge = [&](int cell) {
      return !room.shape.contains(room.shape.cell(cell) + side);
    };
    keep_if_any(is_on_edge);
    side = random.pick(kDirections);
    keep_if_any(is_on_edge);
  } else if (roll < 50) {
    // Probes that are about as warm as each other take turns at being the coldest.
    const int level = history.at(round, cells.front());
    keep_if_any([&](int cell) { return std::abs(history.at(round, cell) - level) <= level / 8; });
  } else if (roll < 60) {
    int hottest = 0;
    for (const int cell : cells) hottest = std::max(hottest, history.at(round, cell));
    keep_if_any([&](int cell) { return history.at(round, cell) >= hottest - hottest / 8; });
  }
  const int most = int(cells.size());
  if (random.chance(0.94)) cells.resize(random.chance(0.4) ? 1 : favouring_small(random, 1, most));
  return cells;
}

Test aim_at_threshold(Random& random, const Room& room, std::vector<int> cells) {
  int round = choose_round(random);
  const History history(room, round);
  Test test{.probes = choose_probes(random, room, history, round, std::move(cells))};
  // A room that gets too hot for K is usually stopped at the last round that K can tell apart.
  if (random.chance(0.85)) {
    while (round > 1 && history.coldest(round, test.probes) > kMaxGoal) --round;
  }
  const int reached = history.coldest(round, test.probes);
  const auto roll = random.below(100);
  if (roll < 85) {
    test.goal = reached + random.between(0, 1);  // just met, or just missed
  } else if (roll < 94) {
    test.goal = history.coldest(round - 1, test.probes) + 1;
  } else {
    test.goal = favouring_ends(random, 1, kMaxGoal);
  }
  return test;
}

// Heat moves back and forth, so a probe can fall below K again. This looks for a round in which one
// probe does so just as another reaches K.
Test aim_at_cooling(Random& random, const Room& room, const std::vector<int>& cells) {
  const int rounds = random.between(2, 24);
  const History history(room, rounds);
  Test test{.probes = {cells.front()}, .goal = history.at(rounds, cells.front())};
  for (int round = rounds; round > 1; --round) {
    for (const int falling : cells) {
      const int peak = history.at(round - 1, falling);
      const int after = history.at(round, falling);
      if (after >= peak || peak > kMaxGoal) continue;
      test = {.probes = {falling}, .goal = peak};
      for (const int rising : cells) {
        const int goal = std::min(peak, history.at(round, rising));
        if (goal > after && goal > history.at(round - 1, rising)) return {{falling, rising}, goal};
      }
    }
  }
  return test;
}

// A room that takes all 100 rounds where it can: the wind cannot reach a probe that is walled in.
Test aim_at_slowness(Random& random, Room& room, int probe) {
  const Cell cell = room.shape.cell(probe);
  for (const Direction side : kDirections) {
    if (room.shape.contains(cell + side) && room.code(cell + side) == code_of(opposite(side))) {
      const bool can_turn = room.shape.contains(cell + side + across(side));
      room.code(cell + side) = code_of(can_turn ? across(side) : opposite(across(side)));
    }
    try_wall(room, cell, side);
  }
  if (random.chance(0.3)) place_walls(random, room);
  return {.probes = {probe}, .goal = kMaxGoal};
}

Test furnish(Random& random, Room& room, bool extreme) {
  if (extreme) {
    crowd_with_heaters(random, room);
    return aim_at_slowness(random, room, shuffled_empty_cells(random, room).front());
  }
  place_heaters(random, room);
  place_walls(random, room);
  std::vector<int> cells = shuffled_empty_cells(random, room);
  if (random.chance(0.1)) return aim_at_cooling(random, room, cells);
  return aim_at_threshold(random, room, std::move(cells));
}

}  // namespace
}  // namespace refute::heater

std::string refute::generate_heater(Random& random, Size size) {
  using namespace heater;
  const Sides sides = choose_sides(random, size, kMinSide, kMaxSide);
  Room room({sides.rows, sides.columns});
  const Test test = furnish(random, room, size.extreme);
  for (const int probe : test.probes) room.codes[probe] = kProbe;
  room.goal = std::clamp(test.goal, 1, kMaxGoal);
  return print(room);
}
