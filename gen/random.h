// Random numbers that mean the same with every compiler and standard library (SplitMix64).
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace refute {

constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Random {
 public:
  // Each stream of one seed, such as a case number, is independent of the others.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + kStep) + stream)) {}

  std::uint64_t next() { return scramble(state_ += kStep); }

  // Uniform in [0, count); count must be positive.
  std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * count) >> 64);
  }

  // Uniform in [low, high], both included.
  template <class Integer>
  Integer between(Integer low, Integer high) {
    const auto first = static_cast<std::uint64_t>(low);
    const std::uint64_t count = static_cast<std::uint64_t>(high) - first + 1;
    return static_cast<Integer>(first + (count == 0 ? next() : below(count)));
  }

  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

  template <class Range>
  const auto& pick(const Range& choices) {
    return choices[below(std::size(choices))];
  }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace refute
