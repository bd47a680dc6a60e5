// The loop: workers draw cases and judge them until one fails or the budget is spent.
#pragma once

#include "driver/core/problem.h"
#include "driver/core/result.h"
#include "driver/search/failure.h"
#include "driver/search/schedule.h"

namespace refute {

struct SearchOptions {
  std::uint64_t seed = 0;
  std::optional<double> seconds;
  std::optional<std::uint64_t> cases;  // of all shards together
  unsigned workers = 1;
  Shard shard;
  Sanitize sanitize = Sanitize::automatic;
  Progress progress = [](std::string_view) {};
};

// The failure with the lowest case number, or else the first sanitizer finding. The counts, the
// warnings and, after a pass, the coverage go into `result`. Throws Error if a helper program is at
// fault on an earlier case, or if no case could be judged.
std::optional<Failure> search(const Problem& problem, const Program& solution,
                              const SearchOptions& options, Result& result);

}  // namespace refute
