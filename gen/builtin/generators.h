// Valid inputs for the built-in problems, each a function of the random state and the size.
#pragma once

#include <string>

#include "gen/random.h"
#include "gen/size.h"

namespace refute {

std::string generate_heater(Random& random, Size size);
std::string generate_cheese(Random& random, Size size);

}  // namespace refute
