// The time limit of an ICPC package that states none.
#pragma once

#include "driver/problem/description.h"
#include "driver/run/program_builder.h"

namespace refute {

struct InferredTimeLimit {
  double seconds = 0;
  Warning explanation;
};

// Runs the submissions that must fit into the limit on every test, and applies the package's rule
// to the slowest run. Nothing if the package or a flag gives the limit.
std::optional<InferredTimeLimit> infer_time_limit(const ProblemDescription& description,
                                                  const Problem& problem, ProgramBuilder& builder,
                                                  const std::stop_token& stop);

}  // namespace refute
