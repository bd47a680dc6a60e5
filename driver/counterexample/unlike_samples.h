// Says how a guess differs from the samples. If the statement forbids it, that is the likely cause.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "driver/core/failure.h"
#include "driver/search/witness.h"

namespace refute {

// `formats` are those of a search from the samples, the most cautious first. The note names only
// what the input needs beyond the last format that it does not fit, because shrinking makes it
// differ in many ways that do not matter. Nothing if it fits the first format, or none.
std::optional<std::string> note_unlike_samples(std::string_view input,
                                               std::span<const std::string> formats,
                                               std::span<const std::string> samples);

// A list of distances may hold the reference's "infinity" because the statement asks for that, or
// because the input breaks a promise. Only the user can tell.
std::optional<std::string> note_infinity(const Failure& guess, const Program& reference);

}  // namespace refute
