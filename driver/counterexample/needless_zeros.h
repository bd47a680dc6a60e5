// Shrinking makes values 0 where it can, but most statements start at 1.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "gen/format/format.h"

namespace refute {

// Raises the zeros of a guess in each field that is positive in all samples, if it still fails.
std::string without_needless_zeros(std::string input, const Format& format,
                                   std::span<const std::string> samples,
                                   const std::function<bool(const std::string&)>& fails);

}  // namespace refute
