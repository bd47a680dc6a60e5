#include "gen/mutate/special_values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "gen/patterns.h"
#include "gen/primes.h"

namespace refute {
namespace {

std::int64_t prime_up_to(std::int64_t most) {
  while (most > 2 && !is_prime(most)) --most;
  return std::max<std::int64_t>(most, 2);
}

std::int64_t root_of(std::int64_t number, int degree) {
  return std::max<std::int64_t>(std::llround(std::floor(std::pow(number, 1.0 / degree))), 1);
}

// The last term that is at most `most`.
Wide last_term(Wide most, auto next) {
  Wide term = 1;
  for (Wide following = 0; (following = next(term)) <= most;) term = following;
  return term;
}

Wide special_near(Random& random, std::int64_t size) {
  const std::int64_t root = root_of(size, 2);
  switch (random.below(12)) {
    case 0:
      return prime_up_to(size);
    case 1:
    case 2:
      return Wide{root} * root;
    case 3: {
      const Wide prime = prime_up_to(root);
      return prime * prime;
    }
    case 4: {
      const std::int64_t prime =
          prime_up_to(random.chance(0.5) ? root : any_magnitude(random, root));
      return Wide{prime} * prime_up_to(size / prime - 1);
    }
    case 5: {
      const Wide base = random.chance(0.5) ? prime_up_to(root_of(size, 3)) : root_of(size, 3);
      return base * base * base;
    }
    case 6:
      return std::bit_floor(static_cast<std::uint64_t>(size));
    case 7: {
      const int base = random.pick(std::array{10, 10, 10, 3, 5, 6, 7});
      return last_term(size, [&](Wide term) { return term * base; });
    }
    case 8: {
      const std::int64_t modulus =
          random.pick(std::array{1'000'000'007, 998'244'353, 1'000'000'009, 10'007});
      return size - size % modulus;
    }
    case 9:
      return last_term(size, [&](Wide term) {
        return term * random.pick(std::array{2, 2, 2, 3, 3, 5, 7, 11, 13});
      });
    case 10:
      return last_term(size, [before = Wide{1}](Wide term) mutable {
        return term + std::exchange(before, term);
      });
    default:
      return Wide{root} * (root + 1) / 2;
  }
}

}  // namespace

std::int64_t any_magnitude(Random& random, std::int64_t most) {
  const auto bits = random.below(std::bit_width(static_cast<std::uint64_t>(most)));
  const std::int64_t least = std::int64_t{1} << bits;
  return random.between(least, std::min(most, least + (least - 1)));
}

std::int64_t special_value(Random& random, std::int64_t most) {
  const std::uint64_t way = random.below(8);
  const std::int64_t size = way == 0  ? most
                            : way < 4 ? random.between(most / 2 + 1, most)
                                      : any_magnitude(random, most);
  const Wide exact = special_near(random, size);
  return static_cast<std::int64_t>(
      std::clamp<Wide>(exact + random.pick(std::array{0, 0, 0, -1, -1, 1}), 0, most));
}

}  // namespace refute
