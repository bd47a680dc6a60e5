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

Value any_value(const Shape& shape, TokenId token, Random& random) {
  const Slot& slot = shape.slots[token];
  const Value other = shape.slots[random.pick(shape.field_of(token))].value;
  // Where a range is not known, the values at hand stand in for it.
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

void reroll(Draft& draft, TokenId token, Random& random) {
  if (!draft.shape().slots[token].has_choice()) return;
  Value value = draft.value(token);
  for (int attempt = 0; attempt < 4 && value == draft.value(token); ++attempt) {
    value = any_value(draft.shape(), token, random);
  }
  draft.set(token, value);
}

void copy_value(Draft& draft, TokenId from, TokenId to) {
  draft.set(to, draft.shape().slots[to].clamp(draft.value(from)));
}

// Keeps what is counted, such as a permutation or a grid's only 'S'.
void swap_values(Draft& draft, TokenId a, TokenId b) {
  const Value first = draft.value(a);
  copy_value(draft, b, a);
  draft.set(b, draft.shape().slots[b].clamp(first));
}

// Where a pattern repeats along one side of a sheet.
struct Stretch {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t period = 1;
};

Stretch any_stretch(std::size_t size, bool is_whole, Random& random) {
  constexpr std::size_t kLongestPeriod = 4;
  const std::size_t margin = std::min<std::size_t>(random.below(3), (size - 1) / 2);
  const std::size_t length = is_whole ? size - 2 * margin : any_magnitude(size, random);
  const std::size_t first = is_whole ? margin : random.below(size - length + 1);
  return {first, first + length, any_magnitude(std::min(length, kLongestPeriod), random)};
}

// Covers a patch with a small tile. A failure that needs many of something, such as cells on a
// boundary, needs the least room where they lie in a regular pattern.
void tile(Draft& draft, const Sheet& sheet, Random& random) {
  const bool is_whole = random.chance(0.5);
  const Stretch rows = any_stretch(sheet.height(), is_whole, random);
  const Stretch columns = any_stretch(sheet.width, is_whole, random);
  for (std::size_t row = rows.first; row < rows.end; ++row) {
    for (std::size_t column = columns.first; column < columns.end; ++column) {
      const TokenId cell = sheet.at(row, column);
      const TokenId model = sheet.at(rows.first + (row - rows.first) % rows.period,
                                     columns.first + (column - columns.first) % columns.period);
      if (model != cell) {
        copy_value(draft, model, cell);
      } else if (random.chance(0.5)) {
        reroll(draft, cell, random);
      }
    }
  }
}

TokenId cell_beside(const Sheet& sheet, std::size_t cell, Random& random) {
  const auto step = [&](std::size_t at, std::size_t size) {
    return std::clamp<std::size_t>(at + random.below(3), 1, size) - 1;
  };
  const std::size_t row = step(cell / sheet.width, sheet.height());
  return sheet.at(row, step(cell % sheet.width, sheet.width));
}

std::size_t any_spare_axis(const Shape& shape, Random& random) {
  std::size_t axis = random.below(shape.axes.size());
  while (shape.axes[axis].spare == 0) axis = random.below(shape.axes.size());
  return axis;
}

// The ends of an axis are the likeliest to be spare.
Run any_run(const Shape& shape, std::size_t axis, std::size_t length, Random& random) {
  const std::size_t room = shape.axes[axis].size - length;
  const std::size_t offset =
      random.chance(0.5) ? random.below(room + 1) : any_magnitude(room + 1, random) - 1;
  return {axis, random.chance(0.5) ? offset : room - offset, length};
}

void cut_run(Draft& draft, std::size_t axis, std::size_t length, Random& random) {
  const Run run = any_run(draft.shape(), axis, length, random);
  const bool is_ranked = !draft.shape().axes[axis].permutations.empty() && random.chance(0.8);
  cut(draft, run, is_ranked ? Mending::refit : random.pick(kMendings));
}

}  // namespace

void change_values(Draft& draft, Random& random) {
  const Shape& shape = draft.shape();
  if (shape.free.empty()) return;
  do {
    // Picking the sheet first gives a lone value, such as a threshold, as many turns as a grid.
    const Sheet& sheet = random.pick(shape.sheets);
    const TokenId token = random.pick(sheet.cells);
    const std::uint64_t way = sheet.cells.size() == 1 ? 0 : random.below(8);
    if (way < 4) {
      reroll(draft, token, random);
    } else if (way == 4) {
      swap_values(draft, token, random.pick(sheet.cells));
    } else if (way == 5) {
      const double share = random.fraction();
      for (const TokenId cell : sheet.cells) {
        if (random.chance(share)) reroll(draft, cell, random);
      }
    } else {
      tile(draft, sheet, random);
    }
  } while (random.chance(0.6));
}

void nudge_values(Draft& draft, Random& random) {
  const Shape& shape = draft.shape();
  if (shape.free.empty()) return;
  const Sheet& sheet = random.pick(shape.sheets);
  const std::size_t cell = random.below(sheet.cells.size());
  reroll(draft, sheet.cells[cell], random);
  while (random.chance(0.4)) reroll(draft, cell_beside(sheet, cell, random), random);
}

void cut_somewhere(Draft& draft, Random& random) {
  do {
    const std::size_t axis = any_spare_axis(draft.shape(), random);
    const std::size_t spare = draft.shape().axes[axis].spare;
    cut_run(draft, axis, random.chance(0.6) ? 1 : any_magnitude(spare, random), random);
  } while (random.chance(0.25));
}

void trade_slices(Draft& draft, Random& random) {
  const Shape& shape = draft.shape();
  const std::size_t shorter = any_spare_axis(shape, random);
  const std::size_t longer = random.below(shape.axes.size());
  const AxisFacts& giver = shape.axes[shorter];
  const AxisFacts& taker = shape.axes[longer];
  const AxisKind kind = shape.outline.axes[longer].kind;
  const bool can_repeat = kind == AxisKind::list || kind == AxisKind::tests ||
                          kind == AxisKind::rows || kind == AxisKind::columns;
  std::size_t length = 1;
  if (longer != shorter && taker.size > 0 && can_repeat) {
    const std::size_t added = any_magnitude(taker.size, random);
    draft.repeat(any_run(shape, longer, added, random));
    // A grid's rows are longer once it has more columns.
    const double growth = static_cast<double>(added) / static_cast<double>(taker.size);
    const bool is_grid = shape.outline.axes[longer].partner == shorter;
    const double owed = is_grid
                            ? static_cast<double>(giver.size) * growth / (1 + growth)
                            : static_cast<double>(added) * taker.slice_tokens / giver.slice_tokens;
    length = std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil(owed)), 1, giver.spare);
  }
  cut_run(draft, shorter, length, random);
}

}  // namespace refute::shrinking
