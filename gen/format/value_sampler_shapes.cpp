// How the ValueSampler plans the values that only fit as a whole: graphs, trees and polygons.
#include <set>

#include "gen/format/polygon.h"
#include "gen/format/value_sampler.h"

namespace refute::format {
namespace {

// The conditions on an edge that hold wherever it stands in the list, with the subscripts that they
// need. So they name only its ends, and values from before the graph.
std::vector<const Step*> rules_on_ends(const Model& model, const Step& graph) {
  const VariableId position = graph.loop.position;
  std::set<VariableId> known = {position + 1, position + 2};
  const auto are_known = [&](const auto& formula) {
    return std::ranges::all_of(formula.variables(),
                               [&](VariableId id) { return id < position || known.contains(id); });
  };
  std::vector<const Step*> steps;
  for (const Step& step : graph.bodies[0]) {
    if (step.action == Action::condition && are_known(step.condition)) steps.push_back(&step);
    if (step.action != Action::derive) continue;
    const Derived& derived = model.derived[step.id];
    if (derived.how != Derivation::subscript || !std::ranges::all_of(derived.places, are_known))
      continue;
    known.insert(derived.variable);
    steps.push_back(&step);
  }
  return steps;
}

}  // namespace

std::optional<std::vector<Edge>> ValueSampler::draw_edges(VariableId loop, const GraphRules& rules,
                                                          GraphSize size) {
  Random shapes(styles_[loop].seed);
  return draw_graph(random_, bias_.styles.empty() ? random_ : shapes, rules, size);
}

void ValueSampler::repair_edges(const Step& loop, const GraphRules& rules, GraphSize size,
                                std::vector<Edge>& edges) {
  const std::vector<const Step*> steps = rules_on_ends(model_, loop);
  const auto is_allowed = [&](Edge edge) {
    state_.values[loop.loop.position + 1] = edge.first;
    state_.values[loop.loop.position + 2] = edge.second;
    return std::ranges::all_of(steps, [&](const Step* step) {
      return step->action == Action::derive ? state_.derive(step->id)
                                            : step->condition.holds(state_.values);
    });
  };
  if (steps.empty() || std::ranges::all_of(edges, is_allowed)) return;
  if (auto repaired = repair_connected_graph(random_, rules, size, is_allowed, edges))
    edges = std::move(*repaired);
}

bool ValueSampler::plan_graph(const Step& step, std::int64_t rounds) {
  const Loop& loop = step.loop;
  const VariableId u = loop.position + 1;
  const VariableId v = loop.position + 2;
  const GraphSize size{narrow(state_.evaluate(loop.graph->vertices)), rounds,
                       narrow(state_.evaluate(model_.variables[u].bounds.low))};
  const GraphRules rules = state_.graph_rules(*loop.graph);
  auto edges = draw_edges(loop.position, rules, size);
  if (!edges) return false;
  if (rules.can_be_repaired()) repair_edges(step, rules, size, *edges);
  loose_graph_ = rules.has_rule_on_whole() ? std::nullopt : std::optional(rules);
  taken_edges_.reset();
  plans_[u].clear();
  plans_[v].clear();
  for (const auto& [from, to] : *edges) {
    plans_[u].push_back(from);
    plans_[v].push_back(to);
  }
  return true;
}

// A planned edge knows nothing of rules such as `u <= n` and `v-u <= 10`, so it may need other
// ends.
std::optional<std::int64_t> ValueSampler::draw_other_end(VariableId id, Interval range) {
  const VariableId loop = *model_.variables[id].loop;
  const std::int64_t planned = plans_[id][state_.values[loop] - 1];
  if (!loose_graph_) return planned;
  const auto meets = [&](Wide end) { return meets_rules(id, end); };
  if (meets(range.low) && !meets(range.high)) range.high = last_good(range.low, range.high, meets);
  if (meets(range.high) && !meets(range.low)) range.low = last_good(range.high, range.low, meets);
  const bool is_first_end = id == loop + 1;
  // Only one end or a weight may be to blame, and then as much as possible should stay.
  std::int64_t end = planned;
  for (int i = 0; i < kTries; ++i) {
    if (i > 0 || (is_first_end && random_.chance(0.5)))
      end = random_.between(narrow(range.low), narrow(range.high));
    if (range.contains(end) && meets(end) &&
        (is_first_end || take_edge(loop, {state_.values[loop + 1], end})))
      return end;
  }
  return std::nullopt;
}

// False if the graph cannot have this edge in the present round.
bool ValueSampler::take_edge(VariableId loop, Edge edge) {
  const auto planned = [&](std::size_t round) {
    return Edge(plans_[loop + 1][round], plans_[loop + 2][round]);
  };
  if (edge == planned(state_.values[loop] - 1)) return true;
  if (!taken_edges_) {
    taken_edges_.emplace(*loose_graph_);
    for (std::size_t round = 0; round < plans_[loop + 1].size(); ++round)
      taken_edges_->insert(planned(round));
  }
  return taken_edges_->insert(edge);
}

void ValueSampler::plan_parents(VariableId id, std::int64_t rounds) {
  const Variable& variable = model_.variables[id];
  const Interval range = state_.evaluate(variable.bounds);
  const Wide first = state_.first_child(id);
  if (rounds == 0 || first < range.low || !kInt64.contains(range.high + 1)) return;
  // A root has a value below all the vertices or, if there is none, is its own parent.
  Interval marks{range.low, first - 1};
  Interval roots{1, marks.empty() ? 1 : rounds};
  for (const std::size_t index : variable.totals) {
    const Total& total = model_.totals[index];
    if (total.term || !marks.contains(total.counted) || (roots & state_.allowed(index)).empty())
      continue;
    roots = roots & state_.allowed(index);
    marks = {total.counted, total.counted};
  }
  const ValueStyle mostly_few{.spread = Spread::magnitudes};
  const std::int64_t trees =
      random_.chance(0.4) ? narrow(roots.low)
                          : draw_value(random_, mostly_few, narrow(roots.low), narrow(roots.high));
  ValueList& parents = plans_[id];
  for (std::int64_t round = 0; round < rounds; ++round) {
    parents.push_back(marks.empty() ? narrow(first + round)
                                    : random_.between(narrow(marks.low), narrow(marks.high)));
  }
  const auto forest = draw_edges(*variable.loop, {.rooted = true}, {rounds, rounds - trees});
  for (const auto& [parent, child] : *forest) parents[child] = narrow(first + parent);
}

bool ValueSampler::plan_polygon(Polygon polygon, std::int64_t rounds) {
  const auto range_of = [&](VariableId id) {
    return wished_range(id, state_.evaluate(model_.variables[id].bounds) & model_.ranges[id],
                        rounds);
  };
  const Interval xs = range_of(polygon.x);
  const Interval ys = range_of(polygon.y);
  if (xs.empty() || ys.empty()) return false;
  const auto corners =
      draw_polygon(random_, {narrow(xs.high - xs.low), narrow(ys.high - ys.low)}, rounds);
  if (!corners) return false;
  plans_[polygon.x].clear();
  plans_[polygon.y].clear();
  for (const auto& [x, y] : *corners) {
    plans_[polygon.x].push_back(narrow(xs.low + x));
    plans_[polygon.y].push_back(narrow(ys.low + y));
  }
  return true;
}

}  // namespace refute::format
