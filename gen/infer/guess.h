// Guesses formats from a few samples, when there is no generator and no validator.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gen/infer/probe.h"
#include "gen/infer/reading.h"

namespace refute {

// Different formats that every sample satisfies, from the most cautious to the boldest. The first
// keeps to the samples' ranges, and each later one allows more. None if no layout fits.
// `runs_cleanly` tells whether the reference takes an input without complaint. It chooses between
// layouts, and keeps each range where the reference still works. It is asked a few hundred times.
// `reads`, if given, finds a less simple layout when the reference reads the simplest one wrongly.
std::vector<std::string> guess_formats(std::span<const std::string> samples,
                                       const AcceptsInputs& runs_cleanly,
                                       const ReadsInput& reads = {});

}  // namespace refute
