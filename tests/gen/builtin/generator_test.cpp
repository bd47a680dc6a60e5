#include <gmock/gmock.h>

#include <map>
#include <set>

#include "gen/builtin/generators.h"
#include "gen/builtin/outliners.h"
#include "solvers/cheese_solver.h"
#include "solvers/heater_solver.h"

namespace refute {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::SizeIs;

// These throw, and so fail the test, on an input that is not valid.
heater::Room room_number(int number, Size size = {.cap = 30}) {
  Random random(1, number);
  return std::get<heater::Room>(heater::parse(generate_heater(random, size)));
}

cheese::Plate plate_number(int number, Size size = {.cap = 30}) {
  Random random(1, number);
  return std::get<cheese::Plate>(cheese::parse(generate_cheese(random, size)));
}

TEST(HeaterGenerator, ReachesEveryLimitAndAnswer) {
  std::map<int, int> answers;
  std::set<std::pair<int, int>> shapes;
  std::set<int> goals;
  std::set<std::size_t> wall_counts;
  int most_wind = 0;
  constexpr int kCases = 20'000;
  for (int number = 0; number < kCases; ++number) {
    const heater::Room room = room_number(number);
    ++answers[solve(room)];
    shapes.emplace(room.shape.rows, room.shape.columns);
    goals.insert(room.goal);
    wall_counts.insert(room.wall_list.size());
    const heater::Plane wind = wind_of(room);
    most_wind =
        std::max<int>(most_wind, *std::max_element(wind.data(), wind.data() + room.shape.area()));
  }
  EXPECT_THAT(answers, SizeIs(101));
  EXPECT_LT(answers[101], kCases / 5);
  EXPECT_THAT(shapes, SizeIs(19 * 19));
  EXPECT_THAT(goals, IsSupersetOf({1, 999, 1000}));
  EXPECT_THAT(wall_counts, IsSupersetOf({0U, 400U}));
  EXPECT_EQ(most_wind, 220);
}

TEST(CheeseGenerator, ReachesEveryLimitAndHour) {
  std::set<int> hours;
  std::set<std::pair<int, int>> shapes;
  int most_last_cells = 0;
  for (int number = 0; number < 20'000; ++number) {
    const cheese::Plate plate = plate_number(number);
    const cheese::Answer answer = solve(plate);
    hours.insert(answer.hours);
    most_last_cells = std::max(most_last_cells, answer.last_cells);
    shapes.emplace(plate.rows, plate.columns);
  }
  EXPECT_THAT(hours, SizeIs(49));
  EXPECT_THAT(shapes, IsSupersetOf({std::pair{3, 3}, {3, 100}, {100, 3}, {100, 100}}));
  EXPECT_GT(most_last_cells, 4096);
}

TEST(BuiltInGenerators, StartSmall) {
  for (int number = 0; number < 1000; ++number) {
    const int cap = number % 10;
    const heater::Shape shape = room_number(number, {.cap = std::uint64_t(cap)}).shape;
    EXPECT_LE(std::max(shape.rows, shape.columns), std::max(cap, 2));
    const cheese::Plate plate = plate_number(number, {.cap = std::uint64_t(cap)});
    EXPECT_LE(std::max(plate.rows, plate.columns), std::max(cap, 3));
  }
}

TEST(BuiltInGenerators, FillTheCapWhenExtreme) {
  for (int cap = 1; cap < 30'000; cap += 1 + cap / 50) {
    const Size size{.cap = std::uint64_t(cap), .extreme = true};
    const heater::Room room = room_number(cap, size);
    const cheese::Plate plate = plate_number(cap, size);
    EXPECT_LE(room.shape.area(), std::max(cap, 4));
    EXPECT_LE(plate.rows * plate.columns, std::max(cap, 9));
    EXPECT_GE(room.shape.area(), cap >= 400 ? 400 : cap * 3 / 4);
    EXPECT_GE(plate.rows * plate.columns, cap >= 10'000 ? 10'000 : cap * 3 / 4);
    EXPECT_EQ(solve(room), 101);
  }
}

// Compilers evaluate a call's arguments in different orders, so two draws in one call would show
// here. A deliberate change to a generator changes the number too.
TEST(BuiltInGenerators, MeanTheSameByASeedWithEveryCompiler) {
  std::uint64_t digest = 0;
  for (int number = 0; number < 1000; ++number) {
    const Size size{.cap = 200, .extreme = number % 20 == 0};
    for (const char c : print(room_number(number, size)) + print(plate_number(number, size))) {
      digest = digest * 131 + c;
    }
  }
  EXPECT_EQ(digest, 2009652386093959655U);
}

std::vector<std::string> texts_of_slices(const Outline& outline, std::size_t axis) {
  std::vector<std::string> texts;
  for (const std::vector<TokenId>& slice : outline.axes.at(axis).slices) {
    texts.emplace_back();
    for (const TokenId token : slice) texts.back() += outline.tokens[token].text;
  }
  return texts;
}

TEST(HeaterOutline, HasWallsThatIndexRowsAndColumns) {
  const Outline outline = outline_heater("2 3 9\r\n1 0 5\r\n0 0 3\r\n1\r\n2 1 0").value();
  EXPECT_EQ(render(outline), "2 3 9\n1 0 5\n0 0 3\n1\n2 1 0\n");
  EXPECT_THAT(texts_of_slices(outline, 0), ElementsAre("105\n", "003\n"));
  EXPECT_THAT(texts_of_slices(outline, 1), ElementsAre("10", "00", "53"));
  EXPECT_THAT(texts_of_slices(outline, 2), ElementsAre("210\n"));
  const auto describe = [&](TokenId id) {
    const Token& token = outline.tokens[id];
    return outline.fields[token.field].name + "=" + token.text + " of " +
           std::to_string(token.high);
  };
  EXPECT_EQ(describe(outline.axes[0].counts.at(0)), "R=2 of 20");
  EXPECT_EQ(describe(outline.axes[1].counts.at(0)), "C=3 of 20");
  EXPECT_EQ(describe(outline.axes[2].counts.at(0)), "W=1 of 6");
  EXPECT_EQ(describe(outline.axes[0].indexes.at(0).token), "x=2 of 2");
  EXPECT_EQ(describe(outline.axes[1].indexes.at(0).token), "y=1 of 3");
  EXPECT_FALSE(outline_heater("2 2 1\n0 0\n0 0\n0\n"));
}

TEST(CheeseOutline, KeepsTheEdgeAtZero) {
  const std::string input = "3 4\n0 0 0 0\n0 1 0 0\n0 0 0 0\n";
  const Outline outline = outline_cheese(input).value();
  EXPECT_EQ(render(outline), input);
  EXPECT_THAT(texts_of_slices(outline, 1), ElementsAre("000", "010", "000", "000"));
  std::string highs;
  for (const std::vector<TokenId>& column : outline.axes[1].slices) {
    for (const TokenId cell : column) highs += std::to_string(outline.tokens[cell].high);
  }
  EXPECT_EQ(highs, "000010010000");
  EXPECT_FALSE(outline_cheese("3 3\n"));
}

}  // namespace
}  // namespace refute
