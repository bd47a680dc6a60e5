// What `refute slow` measured.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driver/core/result.h"
#include "driver/core/runner.h"

namespace refute {

// One run of the solution.
struct Measurement {
  std::size_t bytes = 0;  // of the input
  double seconds = 0;
  std::uint64_t kilobytes = 0;
};

struct MeasuredInput {
  std::string input;
  Measurement measurement;
  std::string origin;  // the generator or the file
  ValidBy valid_by = ValidBy::given;
  std::string ending;  // such as "was killed by SIGSEGV"; empty if it ended well
  std::string path;    // empty until it is saved
};

struct SlowResult {
  Result run;
  bool is_tle = false;  // the slowest input ran out of time twice in a row
  Limits limits;
  std::vector<Measurement> curve;  // for each doubling of the size, the most time and memory
  std::optional<MeasuredInput> slowest;
  std::optional<MeasuredInput> crash;  // the smallest input that ended badly in another way
};

}  // namespace refute
