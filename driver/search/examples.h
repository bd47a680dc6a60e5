#pragma once

#include "driver/core/problem.h"
#include "driver/core/result.h"

namespace refute {

// The inputs of the samples that a format can be learned from: valid, not large, and not cut short.
std::vector<std::string> examples_from_samples(const Problem& problem, const std::stop_token& stop);

// One for each sample that those examples leave out because its layout differs.
std::vector<Warning> warn_of_odd_samples(const Problem& problem, const std::stop_token& stop);
Warning odd_input_warning(const std::string& path, std::size_t line);

}  // namespace refute
