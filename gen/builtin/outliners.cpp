#include "gen/builtin/outliners.h"

#include "gen/outline_builder.h"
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

TokenId add_integer(OutlineBuilder& builder, std::uint32_t of, int value,
                    std::optional<int> high = std::nullopt) {
  const Field& limits = builder.outline.fields[of];
  return builder.add({std::to_string(value), TokenKind::integer, of, 0, *limits.lowest,
                      high.value_or(*limits.highest)});
}

void add_side(OutlineBuilder& builder, AxisKind kind, int length) {
  const bool is_rows = kind == AxisKind::rows;
  const std::uint32_t of = is_rows ? kRowsField : kColumnsField;
  builder.add_axis({.kind = kind,
                    .counts = {add_integer(builder, of, length)},
                    .min_size = std::size_t(*builder.outline.fields[of].lowest),
                    .slices = std::vector<std::vector<TokenId>>(length),
                    .partner = is_rows ? kColumnsAxis : kRowsAxis});
}

// `add_cell(row, column)` adds one token.
void add_grid(OutlineBuilder& builder, const std::function<TokenId(int, int)>& add_cell) {
  auto& rows = builder.outline.axes[kRowsAxis].slices;
  auto& columns = builder.outline.axes[kColumnsAxis].slices;
  builder.outline.tokens.reserve(builder.next_token() + rows.size() * (columns.size() + 1));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const TokenId cell = add_cell(int(row), int(column));
      rows[row].push_back(cell);
      columns[column].push_back(cell);
    }
    rows[row].push_back(builder.add_line_end());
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
  OutlineBuilder builder{{.fields = {field("R", kMinSide, kMaxSide), field("C", kMinSide, kMaxSide),
                                     field("cell", kEmpty, kProbe), field("K", 1, kMaxGoal),
                                     field("W", 0, kMaxSide * kMaxSide), field("x", 1, kMaxSide),
                                     field("y", 1, kMaxSide), field("t", 0, 1)}}};
  add_side(builder, AxisKind::rows, shape.rows);
  add_side(builder, AxisKind::columns, shape.columns);
  add_integer(builder, kGoalField, room->goal);
  builder.add_line_end();
  add_grid(builder, [&](int row, int column) {
    return add_integer(builder, kCellField, room->code({row, column}));
  });

  Axis walls{
      .counts = {add_integer(builder, kWallsField, int(room->wall_list.size()), shape.area())}};
  builder.add_line_end();
  for (const Wall& wall : room->wall_list) {
    const TokenId x = add_integer(builder, kXField, wall.x, shape.rows);
    const TokenId y = add_integer(builder, kYField, wall.y, shape.columns);
    walls.slices.push_back({x, y, add_integer(builder, kTField, wall.t), builder.add_line_end()});
    builder.outline.axes[kRowsAxis].indexes.push_back({.token = x});
    builder.outline.axes[kColumnsAxis].indexes.push_back({.token = y});
  }
  builder.add_axis(std::move(walls));
  return builder.finish();
}

std::optional<Outline> outline_cheese(std::string_view input) {
  using namespace cheese;
  const Parsed<Plate> parsed = parse(input);
  const Plate* plate = std::get_if<Plate>(&parsed);
  if (plate == nullptr) return std::nullopt;

  OutlineBuilder builder{{.fields = {field("n", kMinSide, kMaxSide), field("m", kMinSide, kMaxSide),
                                     field("cell", 0, 1)}}};
  add_side(builder, AxisKind::rows, plate->rows);
  add_side(builder, AxisKind::columns, plate->columns);
  builder.add_line_end();
  add_grid(builder, [&](int row, int column) {
    const int high = int(plate->inside(row) >> column & 1);
    return add_integer(builder, kCellField, plate->has_cheese(row, column) ? 1 : 0, high);
  });
  return builder.finish();
}

}  // namespace refute
