// Numbers on which arithmetic code often goes wrong.
#pragma once

#include <cstdint>

#include "gen/random.h"

namespace refute {

// A prime, a square or a cube (of a prime too), a product of two primes, a power of two or ten, a
// multiple of a usual modulus or a number with many divisors; often one more or one less. Its size
// is anywhere up to `most`, which must be positive, and often close to it.
std::int64_t special_value(Random& random, std::int64_t most);

// A number from 1 to `most`. Each number of digits is about equally likely.
std::int64_t any_magnitude(Random& random, std::int64_t most);

}  // namespace refute
