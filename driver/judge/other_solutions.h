// Comparing a solution with others, when nothing says what is right.
#pragma once

#include "driver/core/problem.h"

namespace refute {

struct Case;
struct CaseResult;

// Each thread needs its own.
class OtherSolutions {
 public:
  OtherSolutions(const Judging& judging, const Program& first, Isolation isolation,
                 const std::stop_token& stop);

  // `results` are those of the first solution, which was allowed `seconds`. They become results of
  // all solutions together. Those that another solution did not reach are dropped.
  void compare(std::span<const Case> cases, double seconds, std::vector<CaseResult>& results);

 private:
  Judgement judge_alone(Outcome outcome, const Limits& limits, const Case& test) const;
  Judgement combine(std::vector<Judgement> each) const;

  const Judging& judging_;
  std::string first_name_;
  double first_seconds_;
  std::vector<std::unique_ptr<Runner>> runners_;
};

}  // namespace refute
