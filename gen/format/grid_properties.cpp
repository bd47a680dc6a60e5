// The properties in the heading of a repeat whose rounds are the rows of a grid.
#include <fmt/format.h>

#include "gen/format/properties.h"
#include "gen/text.h"

namespace refute::format {
namespace {

// Each pair of them is a rule, and each cell of the grid is compared with all of them.
constexpr std::size_t kMaxFixedCells = 16;

// The variable of the cells. This gives it a Grid, if it has none yet.
VariableId cells_of(const Syntax& property, Step& repeat, Model& model) {
  const bool needs_square = property.part == Part::name || property.part == Part::diagonal;
  const std::vector<Step*> row = reading_steps(repeat.bodies[0]);
  const Expression& height = repeat.loop.rounds.low;
  const auto holds = [&](const Step& step, Type type) {
    return step.action == Action::value && model.variables[step.id].type == type;
  };
  VariableId id = 0;
  const Amount* width = nullptr;
  if (holds(*row[0], Type::word)) {
    id = row[0]->id;
    width = &model.variables[id].bounds;
  } else if (row[0]->action == Action::loop && !row[0]->holds_lines()) {
    const std::vector<Step*> cell = reading_steps(row[0]->bodies[0]);
    id = cell[0]->id;
    if (cell.size() == 1 && holds(*cell[0], Type::integer)) width = &row[0]->loop.rounds;
  }
  if (row.size() != 2 || repeat.loop.ending != Ending::count || width == nullptr || !width->exact ||
      !width->low.is_known_before(repeat.loop.position) || (needs_square && width->low != height)) {
    refuse(
        property.place,
        fmt::format(
            "{0} needs a {1}: `repeat n` of one line, `{2} of a in 1..9` or `row in [01]{{{2}}}`",
            cite(property.text), needs_square ? "square" : "grid", needs_square ? "n" : "m"));
  }
  std::optional<Grid>& grid = model.variables[id].grid;
  if (!grid) grid = {repeat.loop.position, height, width->low};
  return id;
}

// The integer or the character that `fixed` spells. From now on the cells may hold it.
std::int64_t allow_content(const Syntax& fixed, Variable& cells, Interval& range) {
  const std::string_view text = unquoted(fixed);
  std::optional<std::int64_t> content;
  if (cells.type == Type::integer) content = parse_number<std::int64_t>(text);
  if (cells.type == Type::word && text.size() == 1 && text[0] > ' ') content = text[0];
  if (!content ||
      (cells.digits > 0 && (*content < 0 || cells.print(*content).size() != cells.digits)))
    refuse(fixed.place, "expected what one cell holds: an integer, or a letter in quotes");
  if (cells.type == Type::integer)
    range = {std::min<Wide>(range.low, *content), std::max<Wide>(range.high, *content)};
  return cells.grid->fixed_contents.emplace_back(*content);
}

// What the row itself works out from its cells was given a range without the fixed contents.
void forget_derived_ranges(const Variable& cells, Model& model) {
  for (const std::size_t index : cells.feeds) {
    const Derived& derived = model.derived[index];
    if (derived.is_count()) continue;
    model.ranges[derived.variable] = kInt64;
    model.variables[derived.variable].bounds = {kInt64.low, kInt64.high, false};
  }
}

void add_fixed_cell(const Syntax& property, std::int64_t content, const Scope& scope, Grid& grid,
                    Steps& before) {
  if (grid.cells.size() == kMaxFixedCells)
    refuse(property.place,
           fmt::format("a grid can have at most {} cells with `at`", kMaxFixedCells));
  const auto require = [&](const Expression& low, const Expression& high) {
    before.push_back({Action::condition, origin_of(property), 0, {low, Relation::at_most, high}});
  };
  const auto coordinate = [&](const Syntax& syntax, const Expression& size) {
    Expression place = scope.expression(syntax);
    if (!place.is_known_before(grid.row))
      refuse(syntax.place, "expected a row or a column that is known before the grid");
    if (scope.range_of(place).high < 1) refuse(syntax.place, "rows and columns count from 1");
    require(1, place);
    require(place, size);
    return place;
  };
  const FixedCell cell{coordinate(property[1], grid.height), coordinate(property[2], grid.width),
                       content};
  for (const FixedCell& other : grid.cells) {
    if (other.content == content) continue;
    require(1, {{cell.row, Operator::distance, other.row},
                Operator::add,
                {cell.column, Operator::distance, other.column}});
  }
  grid.cells.push_back(cell);
}

}  // namespace

void set_grid_properties(const Syntax& heading, Step& repeat, const Scope& scope, Model& model,
                         Steps& before) {
  for (const Syntax& property : heading.children) {
    const bool is_symmetry = property.part == Part::name && property.text == "symmetric";
    if (!is_symmetry && property.part != Part::diagonal && property.part != Part::border &&
        property.part != Part::cell)
      continue;
    const VariableId id = cells_of(property, repeat, model);
    Variable& cells = model.variables[id];
    Grid& grid = *cells.grid;
    cells.origin.text += ", " + std::string(property.text);
    if (is_symmetry) {
      if (!cells.bounds.low.is_known_before(grid.row) ||
          !cells.bounds.high.is_known_before(grid.row))
        refuse(property.place, "`symmetric` needs the same limits for every cell");
      grid.is_symmetric = true;
    } else {
      const std::int64_t content = allow_content(property[0], cells, model.ranges[id]);
      forget_derived_ranges(cells, model);
      if (property.part == Part::border && grid.border)
        refuse(property.place, "a grid has only one border");
      if (property.part == Part::diagonal) grid.diagonal = content;
      if (property.part == Part::border) grid.border = content;
      if (property.part == Part::cell) add_fixed_cell(property, content, scope, grid, before);
    }
    if (grid.is_symmetric && !grid.cells.empty())
      refuse(property.place, "a `symmetric` square cannot have cells with `at`");
  }
}

}  // namespace refute::format
