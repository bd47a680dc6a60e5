// Walls are most of a large input. Only 800 lines can spell one with single spaces, and each fits
// in eight bytes, so a line is looked up whole: there is no branch on the widths of its numbers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "solvers/heater_grid.h"

namespace refute::heater {

class WallLines {
 public:
  struct Line {
    std::uint64_t bytes = 0;  // "x y t\n", the first in the lowest bits
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    std::uint8_t t = 0;
  };

  // The length of the line that eight bytes start with. Digits and spaces have the bit 0x20.
  static unsigned length_of(std::uint64_t eight) {
    return std::countr_zero(newlines(eight)) / 8 + 1;
  }

  WallLines() {
    std::uint16_t count = 0;
    for (std::uint8_t x = 1; x <= kMaxSide; ++x) {
      for (std::uint8_t y = 1; y <= kMaxSide; ++y) {
        for (std::uint8_t t = 0; t <= 1; ++t) {
          const std::uint64_t bytes = prefixed(x, ' ', prefixed(y, ' ', prefixed(t, '\n', 0)));
          lines_[count] = {bytes, x, y, t};
          slots_[slot_of(bytes)] = count++;
        }
      }
    }
  }

  // The wall line that eight bytes start with, or null.
  const Line* find(std::uint64_t eight) const {
    const std::uint64_t ends = newlines(eight);
    const std::uint64_t bytes = eight & (((ends & -ends) << 3) - 1);
    const Line& line = lines_[slots_[slot_of(bytes)]];
    return line.bytes == bytes ? &line : nullptr;
  }

 private:
  static constexpr int kSlotBits = 13;

  static std::uint64_t newlines(std::uint64_t eight) { return ~eight & 0x2020'2020'2020'2020; }

  // The factor was drawn at random until no two lines shared a slot.
  static std::size_t slot_of(std::uint64_t bytes) {
    return bytes * 0x4b4e'a4d0'b8e2'682b >> (64 - kSlotBits);
  }

  static std::uint64_t prefixed(int number, char then, std::uint64_t rest) {
    rest = (rest << 8 | then) << 8 | ('0' + number % 10);
    return number < 10 ? rest : rest << 8 | ('0' + number / 10);
  }

  std::array<std::uint16_t, 1 << kSlotBits> slots_{};
  std::array<Line, std::size_t{2} * kMaxSide * kMaxSide> lines_{};
};

}  // namespace refute::heater
