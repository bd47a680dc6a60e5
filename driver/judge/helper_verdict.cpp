#include "driver/judge/helper_verdict.h"

#include <csignal>

#include "driver/core/strings.h"
#include "driver/judge/ending.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr int kTestlibPoints = 7;

// Many checkers are a list of assertions about the output. Empty if none has failed.
std::string_view failed_assertion(const Outcome& outcome) {
  const bool aborted = outcome.ending == Ending::signalled && outcome.code == SIGABRT;
  const bool threw = outcome.ending == Ending::exited && outcome.code == 1;
  for (std::string_view rest = outcome.errors; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (threw && line.starts_with("AssertionError")) return line;
    if (threw && contains(line, "java.lang.AssertionError"))
      return line.substr(line.find("Assert"));
    if (aborted && contains(line, ": Assertion `")) return line.substr(line.find("Assertion `"));
  }
  return {};
}

// testlib prints "points 12.5 MESSAGE".
std::optional<double> points_in(std::string_view errors) {
  while (!errors.empty()) {
    std::string_view line = take_line(errors);
    if (take_word(line) == "points") return parse_number<double>(take_word(line));
  }
  return std::nullopt;
}

Says by_exit_code(Convention convention, const Outcome& outcome) {
  if (outcome.ending != Ending::exited) return Says::broken;
  if (convention == Convention::icpc) {
    if (outcome.code == 42) return Says::right;
    return outcome.code == 43 ? Says::wrong : Says::broken;
  }
  if (outcome.code == 0) return Says::right;
  // testlib's codes: wrong, badly presented, extra output, and output that ends too soon.
  const bool wrong =
      outcome.code == 1 || outcome.code == 2 || outcome.code == 4 || outcome.code == 8;
  return wrong && !threw_exception(outcome) ? Says::wrong : Says::broken;
}

}  // namespace

HelperVerdict helper_verdict(const Helper& helper, const Outcome& outcome) {
  HelperVerdict verdict = {by_exit_code(helper.convention, outcome)};
  if (verdict.says == Says::right) return verdict;
  verdict.reason = trim_end(outcome.errors.empty() ? outcome.output : outcome.errors);
  if (verdict.reason.empty()) verdict.reason = helper.program.name + " rejects it";
  if (helper.convention == Convention::icpc) return verdict;

  if (const std::string_view assertion = failed_assertion(outcome); !assertion.empty()) {
    // Without a message of its own, only the traceback says which assertion it was.
    if (assertion != "AssertionError") verdict.reason = assertion;
    verdict.says = Says::wrong;
  } else if (outcome.ending == Ending::exited && outcome.code == kTestlibPoints) {
    verdict.points = points_in(outcome.errors);
    if (verdict.points) verdict.says = *verdict.points > 0 ? Says::right : Says::wrong;
  }
  return verdict;
}

}  // namespace refute
