#include "solvers/cheese_solver.h"

#include <bit>

namespace refute::cheese {
namespace {

// A row's neighbours to the left and right, with the carry between its two words done by hand:
// compilers use a slow double shift for it.
inline Bits widened(Bits bits) {
  const auto low = std::uint64_t(bits);
  const auto high = std::uint64_t(bits >> 64);
  return Bits{high << 1 | high >> 1 | low >> 63} << 64 | (low << 1 | low >> 1 | high << 63);
}

// The runs of `open` that hold a seed. A carry fills them upwards, doubling shifts downwards.
inline Bits fill_runs(Bits seeds, Bits open) {
  if ((widened(seeds) & open & ~seeds) == 0) return seeds;  // as in an upright corridor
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
  for (int row = top_; row <= bottom_; ++row) {
    air_[row] = ~plate.inside(row);
    holes_[row] = plate.inside(row) & ~cheese_[row];
  }
  open_holes();
}

// Lets air into the holes of one row, and from there upwards for as long as it spreads that way.
// Returns the first row that may still have a hole beside air.
inline int Melting::flood_upwards(int row, Bits seeds) {
  for (int last_settled = row;; --row) {
    const Bits opened = fill_runs(seeds, holes_[row]);
    holes_[row] ^= opened;
    air_[row] |= opened;
    if ((opened & holes_[row + 1]) != 0) last_settled = row;
    seeds = opened & holes_[row - 1];
    if (seeds == 0) return last_settled + 1;
  }
}

void Melting::open_holes() {
  for (int row = top_; row <= bottom_;) {
    const Bits seeds = holes_[row] & (air_[row - 1] | air_[row + 1] | widened(air_[row]));
    row = seeds == 0 ? row + 1 : flood_upwards(row, seeds);
  }
}

void Melting::melt_for_an_hour() {
  last_top_ = top_;
  last_bottom_ = bottom_;
  Bits above = air_[top_ - 1];
  Bits any_hole = 0;
  for (int row = top_, last = bottom_; row <= last; ++row) {
    const Bits air = air_[row];
    const Bits melted = cheese_[row] & (above | air_[row + 1] | widened(air));
    melted_[row] = melted;
    cheese_[row] ^= melted;
    air_[row] = air | melted;
    any_hole |= holes_[row];
    above = air;
  }
  if (any_hole != 0) open_holes();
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
