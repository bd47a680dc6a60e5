#include "gen/builtin/outliners.h"

#include "solvers/cheese_input.h"
#include "solvers/heater_input.h"

namespace refute {
namespace {

// Both inputs start with the two sides of a grid, and share these positions.
enum : std::uint8_t { kRowsField, kColumnsField, kCellField, kOwnFields };
enum : std::uint8_t { kRowsAxis, kColumnsAxis };

Field field(const char* name, int lowest, int highest) {
  return {.name = name, .lowest = lowest, .highest = highest};
}

TokenId add_integer(Outline& outline, std::uint32_t of, int value,
                    std::optional<int> high = std::nullopt) {
  outline.tokens.push_back({.text = std::to_string(value),
                            .kind = TokenKind::integer,
                            .field = of,
                            .low = *outline.fields[of].lowest,
                            .high = high.value_or(*outline.fields[of].highest)});
  return TokenId(outline.tokens.size() - 1);
}

TokenId add_line_end(Outline& outline) {
  outline.tokens.push_back({.text = "\n", .kind = TokenKind::line_end});
  return TokenId(outline.tokens.size() - 1);
}

void add_side(Outline& outline, AxisKind kind, int length) {
  const bool is_rows = kind == AxisKind::rows;
  const std::uint32_t of = is_rows ? kRowsField : kColumnsField;
  outline.axes.push_back({.kind = kind,
                          .counts = {add_integer(outline, of, length)},
                          .min_size = std::size_t(*outline.fields[of].lowest),
                          .slices = std::vector<std::vector<TokenId>>(length),
                          .partner = is_rows ? kColumnsAxis : kRowsAxis});
}

// `add_cell(row, column)` adds one token.
void add_grid(Outline& outline, const std::function<TokenId(int, int)>& add_cell) {
  auto& rows = outline.axes[kRowsAxis].slices;
  auto& columns = outline.axes[kColumnsAxis].slices;
  outline.tokens.reserve(outline.tokens.size() + rows.size() * (columns.size() + 1));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const TokenId cell = add_cell(int(row), int(column));
      rows[row].push_back(cell);
      columns[column].push_back(cell);
    }
    rows[row].push_back(add_line_end(outline));
  }
}

}  // namespace

std::optional<Outline> outline_heater(std::string_view input) {
  using namespace heater;
  const Parsed<Room> parsed = parse(input);
  const Room* room = std::get_if<Room>(&parsed);
  if (room == nullptr) return std::nullopt;
  const Shape shape = room->shape;

  enum : std::uint8_t { kGoalField = kOwnFields, kWallsField, kXField, kYField, kTField };
  Outline outline{.fields = {field("R", kMinSide, kMaxSide), field("C", kMinSide, kMaxSide),
                             field("cell", kEmpty, kProbe), field("K", 1, kMaxGoal),
                             field("W", 0, kMaxSide * kMaxSide), field("x", 1, kMaxSide),
                             field("y", 1, kMaxSide), field("t", 0, 1)}};
  add_side(outline, AxisKind::rows, shape.rows);
  add_side(outline, AxisKind::columns, shape.columns);
  add_integer(outline, kGoalField, room->goal);
  add_line_end(outline);
  add_grid(outline, [&](int row, int column) {
    return add_integer(outline, kCellField, room->code({row, column}));
  });

  Axis walls{
      .counts = {add_integer(outline, kWallsField, int(room->wall_list.size()), shape.area())}};
  add_line_end(outline);
  for (const Wall& wall : room->wall_list) {
    const TokenId x = add_integer(outline, kXField, wall.x, shape.rows);
    const TokenId y = add_integer(outline, kYField, wall.y, shape.columns);
    walls.slices.push_back({x, y, add_integer(outline, kTField, wall.t), add_line_end(outline)});
    outline.axes[kRowsAxis].indexes.push_back({.token = x});
    outline.axes[kColumnsAxis].indexes.push_back({.token = y});
  }
  outline.axes.push_back(std::move(walls));
  return outline;
}

std::optional<Outline> outline_cheese(std::string_view input) {
  using namespace cheese;
  const Parsed<Plate> parsed = parse(input);
  const Plate* plate = std::get_if<Plate>(&parsed);
  if (plate == nullptr) return std::nullopt;

  Outline outline{.fields = {field("n", kMinSide, kMaxSide), field("m", kMinSide, kMaxSide),
                             field("cell", 0, 1)}};
  add_side(outline, AxisKind::rows, plate->rows);
  add_side(outline, AxisKind::columns, plate->columns);
  add_line_end(outline);
  add_grid(outline, [&](int row, int column) {
    const int high = int(plate->inside(row) >> column & 1);
    return add_integer(outline, kCellField, plate->has_cheese(row, column) ? 1 : 0, high);
  });
  return outline;
}

}  // namespace refute
