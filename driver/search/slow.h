// The search for the slowest valid input. It needs no reference.
#pragma once

#include <cstdint>

#include <optional>

#include "driver/core/problem.h"
#include "driver/core/slow_result.h"
#include "driver/search/failure.h"

namespace refute {

struct SlowOptions {
  std::uint64_t seed = 0;
  std::optional<double> budget_seconds = 10;
  std::optional<std::uint64_t> cases;  // inputs to try, at most
  Progress progress = [](std::string_view) {};
};

// Runs one fresh process at a time, so that runs do not slow each other. After Ctrl-C it gives what
// it has. Throws Error if a helper program is at fault or no input could be run.
SlowResult find_slowest(const Problem& problem, const Program& solution,
                        const SlowOptions& options);

}  // namespace refute
