#include "driver/judge/validation.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/fakes.h"

namespace refute {
namespace {

TEST(Validation, StopsAskingAValidatorThatKeepsHanging) {
  int runs = 0;
  const Behaviour hangs_on_nine = [&](std::string_view input) {
    ++runs;
    return input == "9" ? Outcome{.ending = Ending::out_of_time} : Outcome();
  };
  const InputSpec spec = {.validators = {{.program = fake_program(hangs_on_nine)}}};
  Validation validation(spec, {});
  EXPECT_THAT(validation.accepts(std::vector<std::string>{"1", "9", "2"}),
              testing::ElementsAre(true, false, true));
  EXPECT_EQ(validation.warnings().at(0).code, "limits_not_found");
  EXPECT_THAT(validation.accepts(std::vector<std::string>(50, "9")), testing::Each(false));
  EXPECT_TRUE(validation.has_given_up());
  EXPECT_LT(runs, 10);
  EXPECT_THROW(validation.check_one("9"), Error);
}

}  // namespace
}  // namespace refute
