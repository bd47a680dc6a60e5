#include "driver/problem/builtin/builtin.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "driver/core/files.h"

namespace refute {
namespace {

constexpr std::string_view kRoom = "2 2 5\n1 5\n0 0\n1\n2 2 0\n";
constexpr std::string_view kRing = "5 5\n0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n";

std::string marks_of(const Frame& frame) {
  std::string marks;
  for (const PictureCell& cell : frame.cells) marks += cell.mark;
  return marks;
}

TEST(BuiltIn, IsFoundByNameOrNumber) {
  EXPECT_EQ(find_built_in("23289")->name, "heater");
  EXPECT_EQ(find_built_in("cheese")->number, "2636");
  EXPECT_EQ(find_built_in("heat"), nullptr);
}

TEST(BuiltIn, BothSolversAnswerThePublishedSamples) {
  int samples = 0;
  for (const BuiltIn& built_in : built_ins()) {
    const Problem problem = make_problem(built_in);
    for (fs::path path :
         fs::directory_iterator(fs::path(REFUTE_SOURCE_DIR "/tests/samples") / built_in.name)) {
      if (path.extension() != ".in") continue;
      ++samples;
      const std::string clean = read_file(path);
      const std::string answer = read_file(path.replace_extension(".out"));
      for (const std::string& input : {clean, "\xef\xbb\xbf\r\n" + clean}) {
        EXPECT_EQ(problem.judging.quick_reference.open(Isolation::fast, {})
                      ->run_one({.input = input}, {})
                      .output,
                  answer)
            << path;
        EXPECT_EQ(problem.judging.reference.open(Isolation::fresh, {})
                      ->run_one({.input = input}, {})
                      .output,
                  answer)
            << path;
      }
    }
  }
  EXPECT_GE(samples, 17);
}

TEST(BuiltIn, SolversRefuseAnInvalidInput) {
  const Problem problem = make_problem(*find_built_in("heater"));
  const Outcome outcome =
      problem.judging.reference.open(Isolation::fast, {})->run_one({.input = "2 99"}, {});
  EXPECT_FALSE(outcome.succeeded());
  EXPECT_EQ(outcome.errors, "1:3: C must be from 2 to 20, but is '99'\n");
}

RC_GTEST_PROP(BuiltIn, AnInputIsValidAndAFunctionOfItsCaseId,
              (std::uint64_t seed, std::uint64_t cap, bool extreme)) {
  for (const BuiltIn& built_in : built_ins()) {
    const Problem problem = make_problem(built_in);
    const Size size{.cap = cap, .extreme = extreme};
    const CaseId ids[] = {{seed, 1, size}, {seed, 2, size}};
    const std::string input = *problem.inputs.sources.at(0).open({})->make(ids).at(1);
    RC_ASSERT(input == *problem.inputs.sources.at(0).open({})->make({&ids[1], 1}).at(0));
    RC_ASSERT(!problem.inputs.rules(input));
    RC_ASSERT(render(problem.inputs.outline(input).value()) == input);
  }
}

TEST(HeaterSteps, AreTracedAsPlainNumbers) {
  EXPECT_EQ(find_built_in("heater")->trace(kRoom),
            "round 1, after the wind\n0 5\n0 0\n"
            "round 1, after the exchange\n1 4\n0 0\n"
            "round 1, after the cooling\n0 3\n0 0\n"
            "round 2, after the wind\n0 8\n0 0\n"
            "round 2, after the exchange\n2 6\n0 0\n"
            "round 2, after the cooling\n1 5\n0 0\n");
}

TEST(HeaterSteps, AreDrawnWithWallsAndProbes) {
  const Picture picture = find_built_in("heater")->draw(kRoom);
  ASSERT_EQ(picture.frames.size(), 6U);
  const Frame& key = picture.frames[picture.key_frame];
  EXPECT_EQ(key.title, "round 1, after the cooling");
  EXPECT_EQ(marks_of(key), ">p..");
  EXPECT_THAT(key.values, testing::ElementsAre(0, 3, 0, 0));
  EXPECT_TRUE(key.cells[3].wall_above);
  EXPECT_FALSE(key.cells[2].wall_above || key.cells[2].wall_right);
  EXPECT_EQ(marks_of(picture.frames.back()), ">P..");
}

TEST(CheeseSteps, ShowAirHolesAndWhatMelts) {
  const Picture picture = find_built_in("cheese")->draw(kRing);
  ASSERT_EQ(picture.frames.size(), 1U);
  EXPECT_EQ(picture.frames[0].title, "hour 1, 8 melting");
  EXPECT_EQ(marks_of(picture.frames[0]), "......***..*o*..***......");

  std::string block(kRing);
  block.replace(block.find("1 0 1"), 5, "1 1 1");
  EXPECT_EQ(find_built_in("cheese")->trace(block),
            "after hour 1\n0 0 0 0 0\n0 0 0 0 0\n0 0 1 0 0\n0 0 0 0 0\n0 0 0 0 0\n"
            "after hour 2\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n");
}

}  // namespace
}  // namespace refute
