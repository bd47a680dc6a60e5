#include "gen/shrink/mutations.h"

#include <bit>
#include <cmath>
#include <limits>

#include "gen/shrink/cut.h"

namespace refute::shrinking {
namespace {

// In [1, most], each order of magnitude about as likely as the next.
std::uint64_t any_magnitude(std::uint64_t most, Random& random) {
  const int bits = random.between(1, static_cast<int>(std::bit_width(most | 1)));
  const std::uint64_t least = std::uint64_t{1} << (bits - 1);
  return random.between(least, std::clamp(most, least, least - 1 + least));
}

// The next power of ten away from zero. A limit that the outline does not know is likely to be one.
Wide next_round_number(Value value) {
  Wide round = value < 0 ? -1 : 1;
  while (value < 0 ? round >= value : round <= value) round *= 10;
  return round;
}

Value any_value(const IndexedOutline& indexed, TokenId token, Random& random) {
  const Slot& slot = indexed.slots[token];
  const Value other = indexed.slots[random.pick(indexed.field_of(token))].value;
  // If the range is not known, the values of the input are used to guess it.
  using Limits = std::numeric_limits<Value>;
  const Value low = slot.low > Limits::min() ? slot.low : slot.clamp(std::min<Value>(other, 0));
  const Value high = slot.high < Limits::max() ? slot.high : slot.clamp(std::max<Value>(other, 9));
  const auto width = static_cast<std::uint64_t>(Wide{high} - low);
  const Wide sign = random.chance(0.5) ? 1 : -1;
  switch (random.below(width < 8 ? 2 : 8)) {
    case 0:
      return slot.clamp(other);
    case 1:
      return random.between(low, high);
    case 2:
      return sign > 0 ? high : low;
    case 3:
      return slot.clamp(slot.simplest() + (low < 0 ? sign : 1) * random.below(4));
    case 4:
      return slot.clamp(slot.simplest() + (low < 0 ? sign : 1) * any_magnitude(width, random));
    case 5:
      return slot.clamp(other + sign);
    case 6:
      return slot.clamp(next_round_number(random.chance(0.5) ? slot.value : other));
    default: {
      const auto size = static_cast<std::uint64_t>(slot.value < 0 ? -Wide{slot.value} : slot.value);
      return slot.clamp(slot.value + sign * any_magnitude(size, random));
    }
  }
}

void redraw(OutlineEdit& edit, TokenId token, Random& random) {
  if (!edit.indexed().slots[token].has_choice()) return;
  Value value = edit.value(token);
  for (int attempt = 0; attempt < 4 && value == edit.value(token); ++attempt) {
    value = any_value(edit.indexed(), token, random);
  }
  edit.set(token, value);
}

void copy_value(OutlineEdit& edit, TokenId from, TokenId to) {
  edit.set(to, edit.indexed().slots[to].clamp(edit.value(from)));
}

// A swap keeps rules about counts, such as a permutation or the only 'S' of a grid.
void swap_values(OutlineEdit& edit, TokenId a, TokenId b) {
  const Value first = edit.value(a);
  copy_value(edit, b, a);
  edit.set(b, edit.indexed().slots[b].clamp(first));
}

// The part of one side of a grid where a pattern repeats.
struct TileRange {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t period = 1;
};

TileRange any_tile_range(std::size_t size, bool is_whole, Random& random) {
  constexpr std::size_t kLongestPeriod = 4;
  const std::size_t margin = std::min<std::size_t>(random.below(3), (size - 1) / 2);
  const std::size_t length = is_whole ? size - 2 * margin : any_magnitude(size, random);
  const std::size_t first = is_whole ? margin : random.below(size - length + 1);
  return {first, first + length, any_magnitude(std::min(length, kLongestPeriod), random)};
}

// Covers an area with a small tile. Some failures need many of something, such as cells on a
// boundary. They need the least room when those things lie in a regular pattern.
void tile(OutlineEdit& edit, const ValueGrid& grid, Random& random) {
  const bool is_whole = random.chance(0.5);
  const TileRange rows = any_tile_range(grid.height(), is_whole, random);
  const TileRange columns = any_tile_range(grid.width, is_whole, random);
  for (std::size_t row = rows.first; row < rows.end; ++row) {
    for (std::size_t column = columns.first; column < columns.end; ++column) {
      const TokenId cell = grid.at(row, column);
      const TokenId model = grid.at(rows.first + (row - rows.first) % rows.period,
                                    columns.first + (column - columns.first) % columns.period);
      if (model != cell) {
        copy_value(edit, model, cell);
      } else if (random.chance(0.5)) {
        redraw(edit, cell, random);
      }
    }
  }
}

TokenId cell_beside(const ValueGrid& grid, std::size_t cell, Random& random) {
  const auto step = [&](std::size_t at, std::size_t size) {
    return std::clamp<std::size_t>(at + random.below(3), 1, size) - 1;
  };
  const std::size_t row = step(cell / grid.width, grid.height());
  return grid.at(row, step(cell % grid.width, grid.width));
}

std::size_t any_spare_axis(const IndexedOutline& indexed, Random& random) {
  std::size_t axis = random.below(indexed.axes.size());
  while (indexed.axes[axis].spare == 0) axis = random.below(indexed.axes.size());
  return axis;
}

// The slices at the ends of an axis are the least likely to be needed.
Run any_run(const IndexedOutline& indexed, std::size_t axis, std::size_t length, Random& random) {
  const std::size_t room = indexed.axes[axis].size - length;
  const std::size_t offset =
      random.chance(0.5) ? random.below(room + 1) : any_magnitude(room + 1, random) - 1;
  return {axis, random.chance(0.5) ? offset : room - offset, length};
}

void cut_run(OutlineEdit& edit, std::size_t axis, std::size_t length, Random& random) {
  const Run run = any_run(edit.indexed(), axis, length, random);
  const bool is_ranked = !edit.indexed().axes[axis].permutations.empty() && random.chance(0.8);
  cut(edit, run, is_ranked ? Repair::refit : random.pick(kRepairs));
}

}  // namespace

void change_values(OutlineEdit& edit, Random& random) {
  const IndexedOutline& indexed = edit.indexed();
  if (indexed.free.empty()) return;
  do {
    // The grid is picked first, so a single value, such as a threshold, changes as often as a grid.
    const ValueGrid& grid = random.pick(indexed.grids);
    const TokenId token = random.pick(grid.cells);
    const std::uint64_t way = grid.cells.size() == 1 ? 0 : random.below(8);
    if (way < 4) {
      redraw(edit, token, random);
    } else if (way == 4) {
      swap_values(edit, token, random.pick(grid.cells));
    } else if (way == 5) {
      const double share = random.fraction();
      for (const TokenId cell : grid.cells) {
        if (random.chance(share)) redraw(edit, cell, random);
      }
    } else {
      tile(edit, grid, random);
    }
  } while (random.chance(0.6));
}

void change_few_values(OutlineEdit& edit, Random& random) {
  const IndexedOutline& indexed = edit.indexed();
  if (indexed.free.empty()) return;
  const ValueGrid& grid = random.pick(indexed.grids);
  const std::size_t cell = random.below(grid.cells.size());
  redraw(edit, grid.cells[cell], random);
  while (random.chance(0.4)) redraw(edit, cell_beside(grid, cell, random), random);
}

void cut_somewhere(OutlineEdit& edit, Random& random) {
  do {
    const std::size_t axis = any_spare_axis(edit.indexed(), random);
    const std::size_t spare = edit.indexed().axes[axis].spare;
    cut_run(edit, axis, random.chance(0.6) ? 1 : any_magnitude(spare, random), random);
  } while (random.chance(0.25));
}

void trade_slices(OutlineEdit& edit, Random& random) {
  const IndexedOutline& indexed = edit.indexed();
  const std::size_t shorter = any_spare_axis(indexed, random);
  const std::size_t longer = random.below(indexed.axes.size());
  const AxisFacts& shortened = indexed.axes[shorter];
  const AxisFacts& lengthened = indexed.axes[longer];
  const AxisKind kind = indexed.outline.axes[longer].kind;
  const bool can_repeat = kind == AxisKind::list || kind == AxisKind::tests ||
                          kind == AxisKind::rows || kind == AxisKind::columns;
  std::size_t length = 1;
  if (longer != shorter && lengthened.size > 0 && can_repeat) {
    const std::size_t added = any_magnitude(lengthened.size, random);
    edit.repeat(any_run(indexed, longer, added, random));
    // A grid's rows are longer once it has more columns.
    const double growth = static_cast<double>(added) / static_cast<double>(lengthened.size);
    const bool is_grid = indexed.outline.axes[longer].partner == shorter;
    const double to_delete =
        is_grid ? static_cast<double>(shortened.size) * growth / (1 + growth)
                : static_cast<double>(added) * lengthened.slice_tokens / shortened.slice_tokens;
    length =
        std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil(to_delete)), 1, shortened.spare);
  }
  cut_run(edit, shorter, length, random);
}

}  // namespace refute::shrinking
