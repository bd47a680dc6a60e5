// An interactor that reads no input file and draws its own secret needs no generator. A case is
// then only a seed, written as "seed=123", from which the interactor's clock is computed.
#pragma once

#include "driver/core/problem.h"

namespace refute {

// The same interactor, but it takes an input that is a seed as its clock. Its runners throw a usage
// Error if it opens its input file on such a case, since it then does need a generator.
Program seeded_by_input(const Program& interactor);

// Makes the inputs seeds, if the problem is interactive and has no other inputs.
void add_seeds_if_needed(Problem& problem);

}  // namespace refute
