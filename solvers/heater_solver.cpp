#include "solvers/heater_solver.h"

#include <algorithm>

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/heater_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace refute::heater::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint16_t, Plane::kMaxLanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(kTag)); }
HWY_INLINE Vector all(std::uint16_t value) { return hn::Set(kTag, value); }
HWY_INLINE Vector load(const Plane& plane, int at) { return hn::LoadU(kTag, plane.data() + at); }
HWY_INLINE void store(Vector values, Plane& plane, int at) {
  hn::StoreU(values, kTag, plane.data() + at);
}

// `values` in the cells whose `side` is open, and 0 in the others.
HWY_INLINE Vector where_open(Vector open_sides, Direction side, Vector values) {
  return hn::IfThenElseZero(hn::TestBit(open_sides, all(bit_of(side))), values);
}

// All the heaters that face one way blow at once. At each distance a cell holds one bit for each
// sideways offset from which a heater reaches it: two paths from one heater merge, and heaters add.
HWY_INLINE void add_wind(const Room& room, Direction forward, Plane& wind) {
  const Plane& open = room.walls.open_sides();
  const Direction side = across(forward);
  const int area = room.shape.area();
  const int ahead = room.shape.stride(forward);
  const int aside = room.shape.stride(side);
  Plane leaving;
  Plane arrived;
  for (int at = 0; at < area; at += lanes()) {
    const auto is_heater = hn::Eq(load(room.codes, at), all(code_of(forward)));
    store(hn::IfThenElseZero(is_heater, all(1 << kWindReach)), leaving, at);
  }
  for (int strength = kWindReach; strength > 0; --strength) {
    for (int at = 0; at < area; at += lanes()) {
      const Vector gusts = where_open(load(open, at), opposite(forward), load(leaving, at - ahead));
      store(gusts, arrived, at);
      store(hn::Add(load(wind, at), hn::Mul(hn::PopulationCount(gusts), all(strength))), wind, at);
    }
    // Wind turns a corner by stepping sideways first, so a wall behind that step stops it.
    for (int at = 0; at < area; at += lanes()) {
      const Vector sides = load(open, at);
      const Vector from_one = where_open(sides, side, load(arrived, at + aside));
      const Vector from_other = where_open(sides, opposite(side), load(arrived, at - aside));
      const Vector turned = hn::Or(hn::ShiftLeft<1>(from_one), hn::ShiftRight<1>(from_other));
      store(hn::Or(load(arrived, at), turned), leaving, at);
    }
  }
}

void blow(const Room& room, Plane& wind) {
  for (const Direction forward : kDirections) add_wind(room, forward, wind);
}

HWY_INLINE Vector flow(Vector from, Vector to) {
  return hn::Sub(hn::ShiftRight<2>(hn::SaturatedSub(from, to)),
                 hn::ShiftRight<2>(hn::SaturatedSub(to, from)));
}

int advance(const Room& room, Simulation::State& state) {
  const int area = room.shape.area();
  const int below = room.shape.stride(Direction::down);
  for (int at = 0; at < area; at += lanes()) {
    const Vector sides = load(room.walls.open_sides(), at);
    const Vector here = load(state.warmed, at);
    const Vector rightwards = flow(here, load(state.warmed, at + 1));
    const Vector downwards = flow(here, load(state.warmed, at + below));
    store(where_open(sides, Direction::right, rightwards), state.flow_right, at);
    store(where_open(sides, Direction::down, downwards), state.flow_down, at);
  }
  Vector coldest = all(0xffff);
  for (int at = 0; at < area; at += lanes()) {
    const Vector taken = hn::Add(load(state.flow_right, at - 1), load(state.flow_down, at - below));
    const Vector given = hn::Add(load(state.flow_right, at), load(state.flow_down, at));
    const Vector mixed = hn::Add(load(state.warmed, at), hn::Sub(taken, given));
    const Vector cooled = hn::SaturatedSub(mixed, load(state.cooling, at));
    store(cooled, state.temperatures, at);
    store(hn::Add(cooled, load(state.wind, at)), state.warmed, at);
    const auto is_probe = hn::Eq(load(room.codes, at), all(kProbe));
    coldest = hn::Min(coldest, hn::IfThenElse(is_probe, cooled, all(0xffff)));
  }
  return hn::GetLane(hn::MinOfLanes(kTag, coldest));
}

}  // namespace refute::heater::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::heater {

HWY_EXPORT(blow);
HWY_EXPORT(advance);

Plane wind_of(const Room& room) {
  Plane wind;
  HWY_DYNAMIC_DISPATCH(blow)(room, wind);
  return wind;
}

Simulation::Simulation(const Room& room) : state_{.wind = wind_of(room)}, room_(room) {
  state_.warmed = state_.wind;
  const Shape shape = room.shape;
  std::fill_n(state_.cooling.data(), shape.area(), 1);
  for (int row = 1; row < shape.rows - 1; ++row) {
    std::fill_n(&state_.cooling[shape.index({row, 1})], shape.columns - 2, 0);
  }
}

int Simulation::play_round() { return HWY_DYNAMIC_DISPATCH(advance)(room_, state_); }

int solve(const Room& room) {
  Simulation simulation(room);
  int rounds = 1;
  while (rounds <= kMaxRounds && simulation.play_round() < room.goal) ++rounds;
  return rounds;
}

}  // namespace refute::heater
#endif
