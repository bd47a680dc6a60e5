#include "gen/format/properties.h"

#include <fmt/core.h>

namespace refute::format {

bool set_graph_property(std::string_view name, GraphRules& rules) {
  bool* flag = name == "directed"    ? &rules.directed
               : name == "loopless"  ? &rules.loopless
               : name == "simple"    ? &rules.simple
               : name == "connected" ? &rules.connected
               : name == "acyclic"   ? &rules.acyclic
                                     : nullptr;
  if (flag != nullptr) *flag = true;
  return flag != nullptr;
}

void set_property(const Syntax& name, Step* subject, Model& model) {
  const std::string_view text = name.text;
  const std::optional<Relation> order = text == "sorted"          ? Relation::at_least
                                        : text == "increasing"    ? Relation::greater
                                        : text == "nonincreasing" ? Relation::at_most
                                        : text == "decreasing"    ? Relation::less
                                                                  : std::optional<Relation>();
  if (!order && text != "distinct" && text != "permutation") {
    refuse(name.place,
           fmt::format("expected `{} in ...`, a word in quotes, or a property that fits "
                       "here, such as `distinct` or `sorted`",
                       text));
  }
  if (subject != nullptr && subject->action == Action::loop) {
    Steps& body = subject->bodies[0];
    if (std::ranges::count_if(body, is_reading) == 1) {
      subject = &*std::ranges::find_if(body, is_reading);
    } else if (text == "distinct") {
      subject->loop.distinct = true;
      return;
    }
  }
  Variable* variable = subject != nullptr && subject->action == Action::value
                           ? &model.variables[subject->id]
                           : nullptr;
  if (variable == nullptr || !variable->loop ||
      model.variables[*variable->loop].block != variable->block) {
    refuse(name.place, cite(text) + " must follow an array, or a value in each round of a repeat");
  }
  if (text != "distinct" && variable->type != Type::integer && variable->type != Type::real) {
    refuse(name.place, cite(text) + " needs a range of integers of up to 64 bits, or of reals");
  }
  variable->origin.text += ", " + std::string(text);
  variable->permutation |= text == "permutation";
  variable->distinct |= !order || order == Relation::less || order == Relation::greater;
  if (order) variable->order = order;
}

}  // namespace refute::format
