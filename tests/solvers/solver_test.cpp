#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "brute/cheese.h"
#include "brute/heater.h"
#include "fuzz/symmetry.h"
#include "gen/builtin/generators.h"
#include "solvers/cheese_solver.h"
#include "solvers/heater_solver.h"

namespace refute {
namespace {

using heater::Direction;
using heater::Room;

// rapidcheck picks the seed, and shrinks the size.
std::string any_input(std::string (*generate)(Random&, Size)) {
  const auto cap = *rc::gen::inRange<std::uint64_t>(2, 100);
  Random random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
  std::string input = generate(random, {.cap = cap});
  RC_LOG(input);
  return input;
}

Room room_of(std::string_view input) { return std::get<Room>(heater::parse(input)); }

std::vector<int> cells_of(const heater::Plane& plane, const Room& room) {
  return {plane.data(), plane.data() + room.shape.area()};
}

std::vector<int> cells_of(const brute::Heater::Grid& grid) {
  std::vector<int> cells;
  for (const std::vector<int>& row : grid) cells.insert(cells.end(), row.begin(), row.end());
  return cells;
}

int sum(const std::vector<int>& cells) { return std::accumulate(cells.begin(), cells.end(), 0); }

TEST(Walls, BlockFromBothSidesAndNowhereElse) {
  heater::Walls walls({3, 3});
  walls.add({.x = 2, .y = 2, .t = 0});
  walls.add({.x = 2, .y = 2, .t = 1});
  EXPECT_FALSE(walls.is_open({1, 1}, Direction::up));
  EXPECT_FALSE(walls.is_open({0, 1}, Direction::down));
  EXPECT_FALSE(walls.is_open({1, 1}, Direction::right));
  EXPECT_FALSE(walls.is_open({1, 2}, Direction::left));
  EXPECT_TRUE(walls.is_open({1, 1}, Direction::down));
  EXPECT_TRUE(walls.is_open({1, 1}, Direction::left));
  EXPECT_FALSE(walls.is_open({1, 2}, Direction::right));
}

TEST(Wind, StepsSidewaysBeforeItStepsForward) {
  // A wall above the faced cell stops the upper diagonal; one ahead of it stops only the middle.
  const Room room = room_of("3 4 1\n0 0 0 0\n1 0 0 0\n0 0 0 5\n2\n2 2 0\n2 2 1\n");
  EXPECT_EQ(cells_of(wind_of(room), room), (std::vector{0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 4, 3}));
}

TEST(HeaterSolver, HoldsTheGreatestHeat) {
  Room room({11, 11});
  for (int index = 0; index < room.shape.area(); ++index) {
    const auto [row, column] = room.shape.cell(index);
    const Direction vertical = row < 5 ? Direction::down : Direction::up;
    const Direction horizontal = column < 5 ? Direction::right : Direction::left;
    room.codes[index] = code_of(std::abs(row - 5) > std::abs(column - 5) ? vertical : horizontal);
  }
  room.code({5, 5}) = heater::kProbe;
  EXPECT_EQ(wind_of(room)[room.shape.index({5, 5})], 220);

  brute::Heater twin(print(room));
  twin.goal = 1'000'000;
  EXPECT_EQ(twin.solve(), 101);
  heater::Simulation simulation(room);
  for (int round = 1; round <= heater::kMaxRounds; ++round) simulation.play_round();
  EXPECT_EQ(cells_of(simulation.temperatures(), room), cells_of(twin.temperature));
}

class VectorTarget : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(HeaterSolver, VectorTarget,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(VectorTarget, EqualsTheTwin) {
  for (int number = 0; number < 500; ++number) {
    Random random(1, number);
    const std::string input = generate_heater(random, {.cap = 400, .extreme = number % 100 == 0});
    const Room room = room_of(input);
    brute::Heater twin(input);
    const int rounds = twin.solve();
    ASSERT_EQ(solve(room), rounds) << input;
    heater::Simulation simulation(room);
    for (int round = 1; round <= std::min(rounds, 100); ++round) simulation.play_round();
    ASSERT_EQ(cells_of(simulation.temperatures(), room), cells_of(twin.temperature)) << input;
  }
}

RC_GTEST_PROP(HeaterSolver, EqualsTheTwin, ()) {
  const std::string input = any_input(generate_heater);
  RC_ASSERT(solve(room_of(input)) == brute::Heater(input).solve());
}

RC_GTEST_PROP(HeaterTwin, ExchangeConservesHeat, ()) {
  brute::Heater twin(any_input(generate_heater));
  for (std::vector<int>& row : twin.temperature) {
    row = *rc::gen::container<std::vector<int>>(row.size(), rc::gen::inRange(0, 22'000));
  }
  const int before = sum(cells_of(twin.temperature));
  twin.exchange();
  RC_ASSERT(sum(cells_of(twin.temperature)) == before);
}

RC_GTEST_PROP(HeaterSolver, LosesHeatOnlyAtTheEdge, ()) {
  const Room room = room_of(any_input(generate_heater));
  const int wind = sum(cells_of(wind_of(room), room));
  const auto [rows, columns] = room.shape;
  heater::Simulation simulation(room);
  for (int round = 1; round <= 20; ++round) {
    const int before = sum(cells_of(simulation.temperatures(), room));
    simulation.play_round();
    // An edge cell that is still warm has lost one degree; one at 0 may have.
    int warm_edge = 0;
    for (int index = 0; index < room.shape.area(); ++index) {
      const auto [row, column] = room.shape.cell(index);
      const bool on_edge = row % (rows - 1) == 0 || column % (columns - 1) == 0;
      if (on_edge && simulation.temperatures()[index] > 0) ++warm_edge;
    }
    const int lost = before + wind - sum(cells_of(simulation.temperatures(), room));
    RC_ASSERT(lost >= warm_edge);
    RC_ASSERT(lost <= 2 * (rows + columns) - 4);
  }
}

RC_GTEST_PROP(HeaterSolver, AnswersTheSameForAMirroredOrRotatedRoom, (bool transposes)) {
  const Room room = room_of(any_input(generate_heater));
  const Room image = fuzz::Symmetry{room.shape, transposes}(room);
  RC_ASSERT(solve(room_of(print(image))) == solve(room));
}

RC_GTEST_PROP(CheeseSolver, EqualsTheTwin, ()) {
  const std::string input = any_input(generate_cheese);
  const cheese::Answer answer = solve(std::get<cheese::Plate>(cheese::parse(input)));
  const brute::Cheese::Answer expected = brute::Cheese(input).solve();
  RC_ASSERT(answer.hours == expected.hours);
  RC_ASSERT(answer.last_cells == expected.last_cells);
}

RC_GTEST_PROP(CheeseSolver, AnswersTheSameForARotatedPlate, ()) {
  const auto plate = std::get<cheese::Plate>(cheese::parse(any_input(generate_cheese)));
  cheese::Plate rotated{.rows = plate.columns, .columns = plate.rows};
  for (int row = 0; row < plate.rows; ++row) {
    for (int column = 0; column < plate.columns; ++column) {
      rotated.cheese[column] |= cheese::Bits{plate.has_cheese(row, column)}
                                << (plate.rows - 1 - row);
    }
  }
  RC_ASSERT(solve(rotated) == solve(plate));
}

}  // namespace
}  // namespace refute
