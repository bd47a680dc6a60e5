#pragma once

#include "driver/usecases/use_case.h"

namespace refute {

struct LearnedFormat {
  std::string text;
  std::vector<Warning> warnings;
};

// A format that the files and some inputs of the problem's sources all satisfy. Throws Error.
LearnedFormat learn_format(const InputSpec& spec, std::span<const Sample> files, std::uint64_t seed,
                           const std::stop_token& stop);

}  // namespace refute
