#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driver/core/line_coverage.h"
#include "driver/core/source.h"
#include "driver/core/verdict.h"

namespace refute {

// An input on which the solution is confirmed to fail.
struct Failure {
  std::string input;
  Judgement judgement;
  ValidBy valid_by = ValidBy::given;
  std::string origin;  // the file or the source
  std::optional<std::uint64_t> case_number;
  std::string strategy;          // that found it; empty for a file
  LineCoverage lines_of_passes;  // the lines that the inputs before it ran
  // In a search from the samples: the format that made it, after the more cautious ones.
  std::vector<std::string> assumed_formats;

  bool is_guess() const { return valid_by == ValidBy::inferred; }
  // A sanitizer's finding alone is reported only if nothing worse is found.
  bool is_only_a_finding() const {
    return judgement.verdict == Verdict::undefined && !judgement.depends_on_unset_memory();
  }
};

}  // namespace refute
