// The properties that stand in the heading of a repeat, and are about all its rounds together.
#include <fmt/format.h>

#include "gen/format/pasted_text.h"
#include "gen/format/polygon.h"
#include "gen/format/properties.h"
#include "gen/format/scope.h"

namespace refute::format {
namespace {

void set_convex(const Syntax& property, Step& repeat, Model& model) {
  const std::vector<Step*> line = reading_steps(repeat.bodies[0]);
  const auto is_coordinate = [&](const Step& step) {
    if (step.action != Action::value) return false;
    const Variable& variable = model.variables[step.id];
    return variable.type == Type::integer && model.ranges[step.id].low >= -kMaxCoordinate &&
           model.ranges[step.id].high <= kMaxCoordinate &&
           variable.bounds.low.is_known_before(repeat.loop.position) &&
           variable.bounds.high.is_known_before(repeat.loop.position);
  };
  if (line.size() < 3 || !is_coordinate(*line[0]) || !is_coordinate(*line[1])) {
    refuse(property.place,
           "`convex` needs lines that start with two integers of up to 10^18, whose limits are the "
           "same on each line");
  }
  repeat.loop.polygon = {line[0]->id, line[1]->id};
  model.variables[line[0]->id].is_coordinate = model.variables[line[1]->id].is_coordinate = true;
}

}  // namespace

void set_repeat_properties(const Syntax& heading, Step& repeat, Model& model) {
  const Syntax* clockwise = nullptr;
  for (const Syntax& property : heading.children) {
    if (property.part != Part::name || property.text == "symmetric") continue;
    if (property.text == "convex") {
      set_convex(property, repeat, model);
    } else if (property.text == "clockwise") {
      clockwise = &property;
    } else if (property.text == "distinct") {
      repeat.loop.distinct = true;
    } else {
      refuse(property.place,
             fmt::format("expected `one of`, `distinct`, `symmetric`, `diagonal 0`, `border 0`, "
                         "`0 at (1, 1)` or `convex`, found {}{}",
                         cite(property.text), kOtherRulesAdvice));
    }
  }
  if (clockwise == nullptr) return;
  if (!repeat.loop.polygon) refuse(clockwise->place, "expected `convex, clockwise`");
  // A mirror image turns the other way.
  std::swap(repeat.loop.polygon->x, repeat.loop.polygon->y);
}

}  // namespace refute::format
