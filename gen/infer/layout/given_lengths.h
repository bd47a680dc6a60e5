// What a layout costs if it parts a word from the line that gives its length.
#pragma once

#include "gen/infer/layout/layout.h"

namespace refute::inference {

// In `4`, `1100`, `6`, `315045`, each length costs 1 unless it is in one round with its word.
// Rounds that are such pairs cost a little, because they are more often tests.
double cost_of_given_lengths(std::span<const Test> tests, std::size_t index,
                             const Section& section);

// For tests that each end with the length of the next one's first word.
double cost_of_lengths_between(std::span<const Test> tests);

}  // namespace refute::inference
