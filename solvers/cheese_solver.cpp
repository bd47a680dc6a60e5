#include "solvers/cheese_solver.h"

#include <bit>

namespace refute::cheese {
namespace {

// The runs of `open` that hold a seed. A carry fills them upwards, doubling shifts downwards.
Bits fill_runs(Bits seeds, Bits open) {
  Bits runs = seeds | (open & ~(open + seeds));
#pragma GCC unroll 7
  for (int shift = 1; shift < kMaxSide; shift *= 2) {
    const Bits grown = runs | (open & runs >> shift);
    if (grown == runs) break;
    runs = grown;
    open &= open >> shift;
  }
  return runs;
}

int count_bits(Bits bits) {
  return std::popcount(std::uint64_t(bits)) + std::popcount(std::uint64_t(bits >> 64));
}

}  // namespace

Melting::Melting(const Plate& plate) : cheese_(plate.cheese), bottom_(plate.rows - 2) {
  air_.fill(~Bits{0});
  for (int row = top_; row <= bottom_; ++row) air_[row] = ~plate.inside(row);
  open_holes();
}

inline Bits Melting::beside_air(int row) const {
  return air_[row - 1] | air_[row + 1] | air_[row] << 1 | air_[row] >> 1;
}

// The rows above `row` are settled, so the flood steps back whenever a row gains air.
void Melting::open_holes() {
  for (int row = top_; row <= bottom_;) {
    const Bits holes = ~(air_[row] | cheese_[row]);
    const Bits seeds = holes == 0 ? 0 : holes & beside_air(row);
    if (seeds != 0) {
      const Bits opened = fill_runs(seeds, holes);
      air_[row] |= opened;
      if ((opened & ~(air_[row - 1] | cheese_[row - 1])) != 0) {
        --row;
        continue;
      }
    }
    ++row;
  }
}

void Melting::melt_for_an_hour() {
  last_top_ = top_;
  last_bottom_ = bottom_;
  for (int row = top_; row <= bottom_; ++row) melted_[row] = cheese_[row] & beside_air(row);
  Bits cheese_or_air = ~Bits{0};
  for (int row = top_; row <= bottom_; ++row) {
    cheese_[row] ^= melted_[row];
    air_[row] |= melted_[row];
    cheese_or_air &= cheese_[row] | air_[row];
  }
  if (~cheese_or_air != 0) open_holes();
  while (top_ <= bottom_ && cheese_[top_] == 0) ++top_;
  while (top_ <= bottom_ && cheese_[bottom_] == 0) --bottom_;
}

int Melting::count_last_melted() const {
  int count = 0;
  for (int row = last_top_; row <= last_bottom_; ++row) count += count_bits(melted_[row]);
  return count;
}

Answer solve(const Plate& plate) {
  Melting melting(plate);
  int hours = 0;
  for (; melting.has_cheese(); ++hours) melting.melt_for_an_hour();
  return {.hours = hours, .last_cells = melting.count_last_melted()};
}

}  // namespace refute::cheese
