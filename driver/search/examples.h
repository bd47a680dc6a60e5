#pragma once

#include "driver/core/problem.h"
#include "driver/core/result.h"

namespace refute {

struct SampleExamples {
  std::vector<std::string> inputs;
  std::vector<Warning> warnings;  // one for each sample that is left out because of its layout
};

// The samples that a format can be learned from: valid, not large, and not cut short.
SampleExamples read_sample_examples(const Problem& problem, const std::stop_token& stop);

inline std::vector<std::string> examples_from_samples(const Problem& problem,
                                                      const std::stop_token& stop) {
  return read_sample_examples(problem, stop).inputs;
}

SampleExamples leave_out_odd_files(std::span<const std::string> inputs,
                                   std::span<const std::string> paths);

}  // namespace refute
