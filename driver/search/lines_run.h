#pragma once

#include <deque>

#include "driver/core/line_coverage.h"
#include "driver/search/strategy.h"

namespace refute {

// Which lines of the solution the inputs that passed have run.
class LinesRun {
 public:
  void add(const Observation& observation);

  const LineCoverage& coverage() const { return coverage_; }

  // If some lines seem not to have run, this first traces the inputs that have no trace yet, which
  // may compile. Nothing if one of them cannot be traced, or if there is time for too few.
  std::optional<std::vector<std::size_t>> lines_not_run(const Program& solution,
                                                        const std::stop_token& stop);

 private:
  LineCoverage coverage_;
  std::size_t traces_ = 0;
  std::deque<std::string> untraced_;
  std::size_t untraced_bytes_ = 0;
  std::string longest_untraced_;
};

}  // namespace refute
