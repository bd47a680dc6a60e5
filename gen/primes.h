#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace refute {

// The Miller-Rabin test. With these bases it is exact for every 64-bit number.
inline bool is_prime(std::int64_t number) {
  static constexpr std::array<std::uint64_t, 12> kBases = {2,  3,  5,  7,  11, 13,
                                                           17, 19, 23, 29, 31, 37};
  if (number < 2) return false;
  const auto n = static_cast<std::uint64_t>(number);
  for (const std::uint64_t base : kBases) {
    if (n % base == 0) return n == base;
  }
  const auto product = [n](std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(__uint128_t{a} * b % n);
  };
  const int twos = std::countr_zero(n - 1);
  return std::ranges::all_of(kBases, [&](std::uint64_t base) {
    std::uint64_t power = 1;
    for (std::uint64_t left = (n - 1) >> twos; left > 0; left /= 2, base = product(base, base)) {
      if (left % 2 == 1) power = product(power, base);
    }
    if (power == 1) return true;
    for (int i = 1; i < twos && power != n - 1; ++i) power = product(power, power);
    return power == n - 1;
  });
}

}  // namespace refute
