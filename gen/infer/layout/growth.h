// How a count of rows or elements follows from a number of the input.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace refute::inference {

enum class Growth { linear, half, pairs, triangle, square, power };

inline constexpr std::array kUnusualGrowths = {Growth::half, Growth::pairs, Growth::triangle,
                                               Growth::square, Growth::power};

// `number` is from 0 to 1e9. Nothing if no input could hold that many.
inline std::optional<std::int64_t> grown(Growth growth, std::optional<std::int64_t> number) {
  constexpr std::int64_t kLargestExponent = 25;
  if (!number) return std::nullopt;
  switch (growth) {
    case Growth::half:
      return *number / 2;
    case Growth::pairs:
      return *number * (*number - 1) / 2;
    case Growth::triangle:
      return *number * (*number + 1) / 2;
    case Growth::square:
      return *number * *number;
    case Growth::power:
      return *number <= kLargestExponent ? std::optional(1 << *number) : std::nullopt;
    default:
      return number;
  }
}

inline std::string write_growth(Growth growth, const std::string& name) {
  switch (growth) {
    case Growth::half:
      return name + "/2";
    case Growth::pairs:
      return name + "*(" + name + "-1)/2";
    case Growth::triangle:
      return name + "*(" + name + "+1)/2";
    case Growth::square:
      return name + "*" + name;
    case Growth::power:
      return "2^" + name;
    default:
      return name;
  }
}

}  // namespace refute::inference
