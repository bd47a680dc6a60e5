// BOJ 23289 on 16-bit vectors: O(rounds * R * C / lanes), however many heaters there are.
#pragma once

#include "solvers/heater_input.h"

namespace refute::heater {

constexpr int kMaxRounds = 100;
constexpr int kWindReach = 5;

// What each cell gains from all the heaters in one round.
Plane wind_of(const Room& room);

// A cell gains at most 220 a round and exchange makes no cell hotter than the hottest, so 16 bits
// hold 297 rounds. The room must outlive the simulation.
class Simulation {
 public:
  explicit Simulation(const Room& room);

  // Wind, exchange and cooling. Returns the temperature of the coldest probe.
  int play_round();

  const Plane& temperatures() const { return state_.temperatures; }

  struct State {
    Plane wind;
    Plane cooling;  // 1 on the room's edge
    Plane temperatures;
    Plane warmed;  // after the next round's wind
    // What a cell gives to its neighbour, modulo 2^16.
    Plane flow_right;
    Plane flow_down;
  };

 private:
  State state_;
  const Room& room_;
};

// The number of rounds, or 101.
int solve(const Room& room);

}  // namespace refute::heater
