// Random noise melts in a few hours and has no deep holes, so a plate is painted from shapes: an
// area is a pattern, a shell around a smaller area, or two areas side by side.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "gen/builtin/choices.h"
#include "gen/builtin/generators.h"
#include "solvers/cheese_input.h"

namespace refute::cheese {
namespace {

struct Area {
  int top = 0;
  int left = 0;
  int rows = 0;
  int columns = 0;

  bool is_empty() const { return rows <= 0 || columns <= 0; }
  int narrow_side() const { return std::min(rows, columns); }
  Area inset(int by) const { return {top + by, left + by, rows - 2 * by, columns - 2 * by}; }
  // How many rings lie around a cell, which is counted from the area's corner.
  int depth(int row, int column) const {
    return std::min({row, column, rows - 1 - row, columns - 1 - column});
  }
};

class Painter {
 public:
  Painter(Random& random, Plate& plate) : random_(random), plate_(plate) {}

  void paint(Area area) {
    if (area.is_empty()) return;
    const auto roll = random_.below(100);
    if (roll < 30 && area.narrow_side() >= 3) return shell(area);
    if (roll >= 88) return split(area);
    static constexpr std::array kPatterns = {&Painter::solid, &Painter::solid,  &Painter::noise,
                                             &Painter::noise, &Painter::noise,  &Painter::tiles,
                                             &Painter::tiles, &Painter::blocks, &Painter::diamond,
                                             &Painter::rings, &Painter::spiral, &Painter::maze};
    (this->*random_.pick(kPatterns))(area);
  }

  // Many hours, much air to flood in each, or a long way for the air to go.
  void paint_slow(Area area) {
    static constexpr std::array kPatterns = {&Painter::solid, &Painter::solid,  &Painter::diamond,
                                             &Painter::rings, &Painter::spiral, &Painter::maze};
    (this->*random_.pick(kPatterns))(area);
  }

  // Flips a few cells, which opens leaks, closes gaps and leaves small pieces.
  void flip_cells(Area area, int count) {
    for (; count > 0; --count) {
      plate_.cheese[area.top + favouring_ends(random_, 0, area.rows - 1)] ^=
          Bits{1} << (area.left + favouring_ends(random_, 0, area.columns - 1));
    }
  }

  Area part_of(Area area) {
    const int rows = favouring_ends(random_, 1, area.rows);
    const int columns = favouring_ends(random_, 1, area.columns);
    return {area.top + favouring_ends(random_, 0, area.rows - rows),
            area.left + favouring_ends(random_, 0, area.columns - columns), rows, columns};
  }

 private:
  void set(Area area, bool cheese) {
    if (area.is_empty()) return;
    const Bits bits = columns_between(area.left, area.left + area.columns);
    for (int row = area.top; row < area.top + area.rows; ++row) {
      plate_.cheese[row] = cheese ? plate_.cheese[row] | bits : plate_.cheese[row] & ~bits;
    }
  }

  void set_cell(Area area, int row, int column, bool cheese) {
    set({area.top + row, area.left + column, 1, 1}, cheese);
  }

  template <class IsCheese>
  void add_where(Area area, IsCheese is_cheese) {
    for (int row = 0; row < area.rows; ++row) {
      Bits bits = 0;
      for (int column = 0; column < area.columns; ++column) {
        bits = bits << 1 | (is_cheese(row, area.columns - 1 - column) ? 1 : 0);
      }
      plate_.cheese[area.top + row] |= bits << area.left;
    }
  }

  int thickness(Area area) { return favouring_small(random_, 1, (area.narrow_side() + 3) / 4); }

  void shell(Area area) {
    const Area inside = area.inset(thickness(area));
    set(area, true);
    set(inside, false);
    if (random_.chance(0.25)) {  // a missing corner lets in only air that moves diagonally
      const int row = random_.between(0, 1) * (area.rows - 1);
      set_cell(area, row, random_.between(0, 1) * (area.columns - 1), false);
    }
    if (random_.chance(0.9)) paint(inside.inset(random_.chance(0.6) ? 1 : thickness(area) - 1));
  }

  void split(Area area) {
    const bool by_rows = int(random_.below(area.rows + area.columns)) < area.rows;
    Area first = area;
    Area second = area;
    int& length = by_rows ? first.rows : first.columns;
    length = random_.between(1, length);
    const int skipped = length + random_.between(0, 1);
    (by_rows ? second.top : second.left) += skipped;
    (by_rows ? second.rows : second.columns) -= skipped;
    paint(first);
    paint(second);
  }

  void solid(Area area) { set(area, true); }

  // Above a density of about 0.41 the air breaks up into holes.
  void noise(Area area) {
    const double sparseness = random_.fraction();
    const double density = 1 - (random_.chance(0.6) ? sparseness * sparseness : sparseness);
    add_where(area, [&](int, int) { return random_.chance(density); });
  }

  // A small tile repeated: stripes, chessboards, lattices and dots.
  void tiles(Area area) {
    const int rows = random_.between(1, 4);
    const int columns = random_.between(1, 4);
    std::uint64_t tile = random_.next();
    if (random_.chance(0.5)) tile |= random_.next();
    add_where(area,
              [&](int row, int column) { return tile >> (row % rows * 4 + column % columns) & 1; });
  }

  void blocks(Area area) {
    for (int count = favouring_small(random_, 2, 16); count > 0; --count) {
      const Area block = part_of(area);
      set(block, random_.chance(0.7));
    }
  }

  // Its thin rings are airtight although their cells touch only at corners.
  void diamond(Area area) {
    const int radius = random_.between(area.narrow_side() - 1, area.rows + area.columns) / 2;
    const int period = random_.chance(0.4) ? 1 : random_.between(2, 4);
    add_where(area, [&](int row, int column) {
      const int depth =
          radius - std::abs(row - area.rows / 2) - std::abs(column - area.columns / 2);
      return depth >= 0 && depth % period == 0;
    });
  }

  void add_rings(Area area, int wall, int gap) {
    add_where(area,
              [&](int row, int column) { return area.depth(row, column) % (wall + gap) < wall; });
  }

  void rings(Area area) {
    const int wall = thickness(area);
    add_rings(area, wall, thickness(area));
  }

  // Rings, each with a door, and a barrier that sends the air right round to the next door.
  void spiral(Area area) {
    const int wall = random_.chance(0.6) ? 1 : thickness(area);
    const bool sealed = random_.chance(0.3);
    add_rings(area, wall, 1);
    for (Area ring = area; ring.narrow_side() > 2 * wall + 2; ring = ring.inset(wall + 1)) {
      if (!sealed || ring.top != area.top) set({ring.top + wall, ring.left, 1, wall}, false);
      set_cell(ring, wall + 1, wall, true);
    }
  }

  // Each cell of a lattice opens towards one of two neighbours, which makes branching corridors.
  void maze(Area area) {
    const int down = random_.chance(0.5) ? 1 : -1;
    const int right = random_.chance(0.5) ? 1 : -1;
    set(area, true);
    for (int row = 1; row + 1 < area.rows; row += 2) {
      for (int column = 1; column + 1 < area.columns; column += 2) {
        const bool vertical = random_.chance(0.5);
        set_cell(area, row, column, false);
        set_cell(area, row + (vertical ? down : 0), column + (vertical ? 0 : right), false);
      }
    }
  }

  Random& random_;
  Plate& plate_;
};

}  // namespace
}  // namespace refute::cheese

std::string refute::generate_cheese(Random& random, Size size) {
  using namespace cheese;
  const Sides sides = choose_sides(random, size, kMinSide, kMaxSide);
  Plate plate{.rows = sides.rows, .columns = sides.columns};
  const Area inside = Area{0, 0, sides.rows, sides.columns}.inset(1);
  Painter painter(random, plate);
  if (size.extreme) {
    painter.paint_slow(inside);
  } else {
    painter.paint(random.chance(0.85) ? inside : painter.part_of(inside));
    if (random.chance(0.35)) painter.flip_cells(inside, favouring_small(random, 1, 16));
  }
  if (plate.cheese == Board{}) painter.flip_cells(inside, 1);
  return print(plate);
}
