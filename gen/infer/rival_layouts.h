// In a small sample, a length often equals a number that has nothing to do with it. Then the
// simplest layout is wrong, and the reference reads too much or too little of its inputs.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "gen/infer/inferred_format.h"
#include "gen/infer/reading.h"

namespace refute::inference {

// The simplest format whose inputs the reference reads exactly. Nothing if there is none, or if
// nothing is wrong with `chosen`.
std::optional<Draft> correct_layout(const Draft& chosen, std::span<const std::string> samples,
                                    const ReadsInput& reads);

}  // namespace refute::inference
