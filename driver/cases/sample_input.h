#pragma once

#include "driver/core/problem.h"

namespace refute {

// A sample that is in no file, such as standard input.
Sample sample_in_memory(std::string name, std::string input);

// The sample's file, or what its generator prints. Throws Error.
std::string input_of(const Sample& sample, const std::stop_token& stop);

}  // namespace refute
