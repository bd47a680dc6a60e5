// If the simplest layout is wrong, the reference reads too much or too little of its inputs.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "gen/infer/draft/draft.h"
#include "gen/infer/guess/reading.h"

namespace refute::inference {

// The simplest format whose inputs the reference reads exactly. Nothing if there is none, or if
// nothing is wrong with `chosen`.
std::optional<Draft> correct_layout(const Draft& chosen, std::span<const std::string> samples,
                                    const ReadsInput& reads);

}  // namespace refute::inference
