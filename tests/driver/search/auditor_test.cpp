#include "driver/search/auditor.h"

#include <gmock/gmock.h>

#include "tests/fakes.h"

namespace refute {
namespace {

// With this budget, audits are never held back for lack of time.
constexpr double kEndlessBudget = 1e9;

Audit audit_of(const Program& solution, std::uint64_t number, bool wants_finding = true) {
  const Judging judging = {.reference = fake_program(echo)};
  const SearchOptions options = {.seconds = kEndlessBudget};
  const Stopwatch clock;
  Judge judge(judging, solution, {});
  return Auditor(judge, options, clock).audit({1, number}, {"1", "1"}, wants_finding);
}

TEST(Auditor, RunsTheFirstCasesInTheSanitizerBuild) {
  const Audit found = audit_of(fake_program(echo, {}, overflows), 1);
  EXPECT_TRUE(found.was_sanitized && found.is_suspect && !found.is_spare);
  EXPECT_FALSE(audit_of(fake_program(echo, {}, echo), 1).is_suspect);
}

TEST(Auditor, AlsoTakesALateInputThatIsTheLongestSoFar) {
  ASSERT_FALSE(is_audited({1, 1'000'000}));
  const Audit found = audit_of(fake_program(echo, {}, overflows), 1'000'000);
  EXPECT_TRUE(found.is_suspect && found.is_spare);
}

TEST(Auditor, UsesAFreshProcessWhereItDoesNotSanitize) {
  for (const Audit& found : {audit_of(fake_program(echo, prints("2")), 1),
                             audit_of(fake_program(echo, prints("2"), echo), 1, false)}) {
    EXPECT_TRUE(found.is_suspect);
    EXPECT_FALSE(found.was_sanitized);
  }
}

TEST(Auditor, ChoosesAllFirstCasesAndThenAFallingShare) {
  const auto audited = [](std::uint64_t first) {
    int count = 0;
    for (std::uint64_t number = first; number < first + 40; ++number)
      count += is_audited({7, number}) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(audited(1), 40);
  EXPECT_LT(audited(2000), 5);
}

}  // namespace
}  // namespace refute
