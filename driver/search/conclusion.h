// From a confirmed failure to the counterexample in the report.
#pragma once

#include "driver/search/saved_cases.h"
#include "driver/search/shrinking.h"

namespace refute {

struct ConclusionOptions {
  std::optional<ShrinkOptions> shrink;
  std::optional<SavedCases> saved;  // none: the failure is a file already, and stays where it is
  std::function<std::string(const std::string& path)> replay;
  bool vets_reference = false;  // with a sanitizer build, where refute chose the input
};

// Saves the failure, shrinks it, saves that, and explains it. A save that fails is a warning.
void conclude(const Problem& problem, const Program& solution, const Failure& failure,
              const ConclusionOptions& options, Result& result);

}  // namespace refute
