// The properties that follow `tree n` or `graph n with m edges`.
#include "gen/format/properties.h"

namespace refute::format {
namespace {

bool* flag_named(std::string_view name, GraphRules& rules) {
  return name == "directed"    ? &rules.directed
         : name == "loopless"  ? &rules.loopless
         : name == "simple"    ? &rules.simple
         : name == "connected" ? &rules.connected
         : name == "acyclic"   ? &rules.acyclic
         : name == "rooted"    ? &rules.rooted
                               : nullptr;
}

}  // namespace

bool set_graph_property(const Syntax& property, const Scope& scope, Loop& edges) {
  Graph& graph = *edges.graph;
  const auto known_before_edges = [&](const Syntax& number) -> std::optional<Expression> {
    if (number.part == Part::all) return std::nullopt;
    const Expression expression = scope.expression(number);
    if (expression.is_known_before(edges.position)) return expression;
    refuse(number.place, "expected a number that is known before the edges");
  };
  if (property.part == Part::path) {
    if (graph.path) refuse(property.place, "a graph can have only one `path` rule");
    graph.path = {known_before_edges(property[0]), known_before_edges(property[1])};
    graph.rules.connected |= !graph.path->from || !graph.path->to;
    return true;
  }
  if (property.part == Part::max_degree) {
    if (graph.max_degree) refuse(property.place, "a graph can have only one `max degree`");
    graph.max_degree = known_before_edges(property[0]);
    return true;
  }
  bool* flag = flag_named(property.text, graph.rules);
  if (flag != nullptr) *flag = true;
  return flag != nullptr;
}

void require_ends_of_path(const Step& edges, const Model& model, Steps& before) {
  const std::optional<PathEnds<Expression>>& path = edges.loop.graph->path;
  if (!path) return;
  const Amount& vertices = model.variables[edges.loop.position + 1].bounds;
  for (const std::optional<Expression>& end : {path->from, path->to}) {
    if (!end) continue;
    before.push_back(
        {Action::condition, edges.origin, 0, {*end, Relation::at_least, vertices.low}});
    before.push_back(
        {Action::condition, edges.origin, 0, {*end, Relation::at_most, vertices.high}});
  }
}

}  // namespace refute::format
