// The known worst cases of hashing.
#pragma once

#include <optional>
#include <string>

#include "gen/outline.h"
#include "gen/random.h"

namespace refute {

// The input with a field of integers that all fall into one bucket of the std::unordered_map of
// GCC's library. Nothing if no field is long and wide enough. It still has to be validated.
std::optional<std::string> with_one_bucket(const Outline& outline, Random& random);

// The input with the Thue-Morse sequence "abbabaab..." in a field. Its two halves have the same
// polynomial hash modulo 2^64 for every odd base, if they are 1,024 long or more.
std::optional<std::string> with_thue_morse(const Outline& outline, Random& random);

}  // namespace refute
