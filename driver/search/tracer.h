#pragma once

#include "driver/core/time_policy.h"
#include "driver/search/options.h"
#include "driver/search/strategy.h"

namespace refute {

constexpr Limits kTracedLimits = {time_policy::kLongestTracedRun, kHelperLimits.megabytes / 2};

// Runs inputs that passed once more, in the traced builds. Those builds only guide the search: they
// never decide a verdict. Each worker has its own.
class Tracer {
 public:
  Tracer(const Program& solution, const Program& reference, const SearchOptions& options,
         const std::stop_token& stop);

  void add_traces(std::span<Observation> observations);

 private:
  std::unique_ptr<Runner> solution_;
  std::unique_ptr<Runner> reference_;
  bool must_repeat_;
  std::array<double, 2> seconds_ = {};  // spent on the solution, and on the reference
};

}  // namespace refute
