#pragma once

#include "gen/format/bias.h"
#include "gen/mutate/mutate.h"

namespace refute {

// Wishes that make the values of one input meet. Uniform values from a wide range are never equal,
// never one apart and never the sum of two others, and that is where programs go wrong.
// `limits` are the fields of the format, and `letters` its letters.
Bias draw_bias(Random& random, const FieldRanges& limits, std::string_view letters,
               const Dictionary& dictionary);

}  // namespace refute
