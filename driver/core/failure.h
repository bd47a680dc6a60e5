#pragma once

#include <cstdint>
#include <optional>
#include <string>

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

  // A sanitizer's finding alone is reported only if nothing worse is found.
  bool is_only_a_finding() const { return judgement.verdict == Verdict::undefined; }
};

}  // namespace refute
