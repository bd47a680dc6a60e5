// The tuned solvers and parsers on the largest inputs, as NAME/tuned beside NAME/baseline.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <stdexcept>

#include "bench/solver_baselines.h"
#include "gen/builtin/generators.h"
#include "gen/builtin/heater_layout.h"

namespace refute {
namespace {

// Random inputs take turns, so that the branch predictor cannot learn one by heart.
constexpr int kInputs = 64;

template <class Input, class Function>
void add(const std::string& name, std::vector<Input> inputs, Function function) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    std::size_t turn = 0;
    for (auto _ : state) benchmark::DoNotOptimize(function(inputs[turn++ % kInputs]));
  });
}

template <class Make>
auto make_inputs(Make make) {
  std::vector<decltype(make(std::declval<Random&>()))> inputs;
  for (int number = 0; number < kInputs; ++number) {
    Random random(1, number);
    inputs.push_back(make(random));
  }
  return inputs;
}

// 20 by 20, and takes all 100 rounds.
heater::Room largest_room(Random& random, double heater_share, std::size_t walls) {
  using namespace heater;
  Room room = std::get<Room>(parse(generate_heater(random, {.cap = 400, .extreme = true})));
  for (int index = 0; index < room.shape.area(); ++index) {
    if (room.codes[index] != kProbe && !random.chance(heater_share)) room.codes[index] = kEmpty;
  }
  while (room.wall_list.size() < walls) {
    const Cell cell = room.shape.cell(int(random.below(room.shape.area())));
    try_wall(room, cell, random.pick(kDirections));
  }
  return room;
}

cheese::Plate largest_plate(Random& random, double density) {
  cheese::Plate plate{.rows = cheese::kMaxSide, .columns = cheese::kMaxSide};
  for (int row = 0; row < plate.rows; ++row) {
    for (int column = 0; column < plate.columns; ++column) {
      plate.cheese[row] |= cheese::Bits{random.chance(density)} << column & plate.inside(row);
    }
  }
  return plate;
}

// One corridor of air winds from the edge to the middle.
cheese::Plate spiral(Random& random) {
  cheese::Plate plate = largest_plate(random, 1);
  heater::Cell at{2, 0};
  using enum heater::Direction;
  constexpr std::array kTurns = {right, down, left, up};
  for (int leg = 0, length = plate.rows - 3; length > 0; length -= leg % 2 == 0 ? 2 : 0, ++leg) {
    for (int step = 0; step < length; ++step) {
      at = at + kTurns[leg % 4];
      plate.cheese[at.row] &= ~(cheese::Bits{1} << at.column);
    }
  }
  return plate;
}

void add_heater_solvers(const std::string& name, double heater_share) {
  const auto rooms =
      make_inputs([=](Random& random) { return largest_room(random, heater_share, 0); });
  for (heater::Room room : rooms) {
    room.codes[room.shape.index({10, 10})] = heater::kProbe;  // an answer that can differ
    std::replace(room.codes.data(), &room.code({10, 10}), heater::kProbe, heater::kEmpty);
    if (baseline::solve_heater(room) != solve(room)) throw std::logic_error(name + " disagree");
  }
  add(name + "/tuned", rooms, heater::solve);
  add(name + "/baseline", rooms, baseline::solve_heater);
}

void add_cheese_solvers(const std::string& name, const std::vector<cheese::Plate>& plates) {
  std::vector<std::vector<int>> numbers;
  for (const cheese::Plate& plate : plates) {
    numbers.push_back(baseline::read_numbers(print(plate)));
    if (baseline::solve_cheese(numbers.back()) != solve(plate))
      throw std::logic_error(name + " disagree");
  }
  add(name + "/tuned", plates, cheese::solve);
  add(name + "/baseline", numbers, baseline::solve_cheese);
}

template <class Value>
void add_parsers(const std::string& name, Parsed<Value> (*parse)(std::string_view),
                 const std::vector<Value>& values) {
  std::vector<std::string> texts;
  for (const Value& value : values) {
    texts.push_back(print(value));
    if (std::get<Value>(parse(texts.back())) != value) throw std::logic_error(name + " disagree");
  }
  add(name + "/tuned", texts, parse);
  add(name + "/baseline", texts, baseline::read_numbers);
}

void add_benchmarks() {
  const auto plates = [](double density) {
    return make_inputs([=](Random& random) { return largest_plate(random, density); });
  };
  add_heater_solvers("heater_sparse", 0.03);
  add_heater_solvers("heater_full", 1);
  add_cheese_solvers("cheese_solid", plates(1));
  add_cheese_solvers("cheese_dense", plates(0.8));
  add_cheese_solvers("cheese_half", plates(0.5));
  add_cheese_solvers("cheese_spiral", make_inputs(spiral));
  add_parsers("heater_parser", heater::parse,
              make_inputs([](Random& random) { return largest_room(random, 0.3, 400); }));
  add_parsers("cheese_parser", cheese::parse, plates(0.5));
}

}  // namespace
}  // namespace refute

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  refute::add_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
}
