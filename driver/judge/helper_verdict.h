// What a checker or an interactor means by the way that it ends.
#pragma once

#include "driver/core/problem.h"

namespace refute {

enum class Says { right, wrong, broken };

struct HelperVerdict {
  Says says = Says::right;
  std::string reason;  // why the output is wrong
  // From testlib's quitp. No points is wrong, and any other score is right until it is compared.
  std::optional<double> points;
};

HelperVerdict helper_verdict(const Helper& helper, const Outcome& outcome);

}  // namespace refute
