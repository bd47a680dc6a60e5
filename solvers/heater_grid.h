// The geometry of a heater room.
#pragma once

#include <array>
#include <cstdint>

namespace refute::heater {

constexpr int kMinSide = 2;
constexpr int kMaxSide = 20;

// The values are the statement's codes for heaters.
enum class Direction : std::uint8_t { right = 1, left, up, down };

inline constexpr std::array kDirections = {Direction::right, Direction::left, Direction::up,
                                           Direction::down};

// Codes 1 and 2 swap, and so do 3 and 4.
constexpr Direction opposite(Direction direction) {
  return static_cast<Direction>(((static_cast<int>(direction) - 1) ^ 1) + 1);
}

// One of the two directions at right angles.
constexpr Direction across(Direction direction) {
  return direction <= Direction::left ? Direction::down : Direction::right;
}

// Counted from 0.
struct Cell {
  int row = 0;
  int column = 0;

  bool operator==(const Cell&) const = default;
};

// In the order of kDirections.
inline constexpr std::array<Cell, 4> kSteps = {{{0, 1}, {0, -1}, {-1, 0}, {1, 0}}};

constexpr Cell operator+(Cell cell, Direction direction) {
  const Cell step = kSteps[static_cast<int>(direction) - 1];
  return {cell.row + step.row, cell.column + step.column};
}

// Rows lie end to end with no padding, so a small room fills few vectors.
struct Shape {
  int rows = kMinSide;
  int columns = kMinSide;

  int area() const { return rows * columns; }
  int index(Cell cell) const { return cell.row * columns + cell.column; }
  int stride(Direction direction) const { return index(Cell{} + direction); }
  Cell cell(int index) const { return {index / columns, index % columns}; }
  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.column >= 0 && cell.column < columns;
  }

  bool operator==(const Shape&) const = default;
};

// A number for each cell, by Shape::index. Zeros on both sides let a whole vector be loaded from
// any cell's neighbours.
class Plane {
 public:
  static constexpr int kMaxLanes = 32;

  std::uint16_t* data() { return &values_[kMargin]; }
  const std::uint16_t* data() const { return &values_[kMargin]; }
  std::uint16_t& operator[](int index) { return data()[index]; }
  std::uint16_t operator[](int index) const { return data()[index]; }

  bool operator==(const Plane&) const = default;

 private:
  static constexpr int kMargin = 32;
  static_assert(kMargin > kMaxSide);
  static constexpr int kWholeVectors = (kMaxSide * kMaxSide / kMaxLanes + 1) * kMaxLanes;

  alignas(64) std::array<std::uint16_t, kMargin + kWholeVectors + kMargin> values_{};
};

}  // namespace refute::heater
