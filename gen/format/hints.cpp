// A generator that knew only the rule `l < r` could draw l = n and then find no r. So each rule is
// given to its last variable, and its consequences are given to the earlier variables.
#include <fmt/format.h>

#include "gen/format/analysis.h"
#include "gen/format/balanced.h"
#include "gen/format/choice_counts.h"
#include "gen/format/polygon.h"

namespace refute::format {
namespace {

using enum Operator;

constexpr std::size_t kMaxHints = 64;  // for one variable

bool are_distinct_integers(const Variable& values) {
  return values.distinct && values.type == Type::integer;
}

// The least and the most that `count` values from `low` to `high` add up to.
std::pair<Expression, Expression> range_of_sum(const Expression& count, const Expression& low,
                                               const Expression& high, bool distinct) {
  const Expression least(count, multiply, low);
  const Expression most(count, multiply, high);
  if (!distinct) return {least, most};
  const Expression gaps({count, multiply, {count, subtract, 1}}, divide, 2);
  return {{least, add, gaps}, {most, subtract, gaps}};
}

class Hints {
 public:
  explicit Hints(Model& model) : model_(model) {}

  void visit(Steps& steps, std::optional<std::size_t> block) {
    for (Step& step : steps) {
      if (step.action == Action::value) {
        const Variable& variable = model_.variables[step.id];
        block = variable.block;
        require({variable.bounds.low, Relation::at_most, variable.bounds.high}, step.origin, block);
        if (variable.type == Type::word) require_count(variable.bounds, step.origin, block);
        if (variable.balanced) require_even_length(step.id, block);
        if (variable.has_distinct_letters) require_enough_letters(step.id, block);
        // The reader accepts a permutation of no values, whatever its range, and a fixed cell may
        // lie outside the bounds.
        const bool may_be_empty =
            variable.permutation &&
            model_.variables[*variable.loop].rounds.low.range(model_.declared_ranges).low < 1;
        if (may_be_empty || (variable.grid && !variable.grid->fixed_contents.empty()))
          model_.has_exact_hints = false;
      }
      if (step.action == Action::derive)
        block = model_.variables[model_.derived[step.id].variable].block;
      if (step.action == Action::condition) require(step.condition, step.origin, block);
      if (step.action == Action::total) require_total(step.id, steps, block);
      if (step.action == Action::loop) visit_loop(step, block);
      if (step.action != Action::choice) continue;
      for (Steps& body : step.bodies) visit(body, std::nullopt);
    }
  }

 private:
  using Block = std::optional<std::size_t>;

  void require(const Condition& condition, const Origin& origin, Block block) {
    if (!condition.can_hold(model_.ranges)) {
      refuse(origin.place, cite(origin.text) + " cannot be met within these bounds");
    }
    const std::vector<VariableId> named = condition.variables();
    if (named.empty()) return;
    Variable& last = model_.variables[named.back()];
    // Outside its block the rule may not apply, as in a repeat with no rounds.
    if (last.block != block || last.hints.size() == kMaxHints) return;
    const bool is_mirrored = condition.right.variable() == named.back();
    const Condition hint =
        is_mirrored ? Condition{condition.right, mirrored(condition.relation), condition.left}
                    : condition;
    last.hints.push_back(hint);
    if (last.derived) pass_on_to_array(hint, model_.derived[*last.derived], origin);
    if (last.derived) pass_on_to_count(hint, model_.derived[*last.derived], origin, block);
    if (last.derived) blame_for_its_values(model_.derived[*last.derived], origin);
    if (!last.strictest || !hint.left.variable() || hint.relation == Relation::equal)
      last.strictest = origin;
    if (!hint.is_solved_for(named.back())) {
      // It cannot be solved, but the earlier variables can still keep it possible.
      for (const VariableId id : std::span(named).first(named.size() - 1)) {
        Variable& earlier = model_.variables[id];
        if (earlier.block == block && earlier.hints.size() < kMaxHints)
          earlier.hints.push_back(hint);
      }
      return;
    }
    Interval& range = model_.ranges[named.back()];
    range = range & solutions(hint.relation, hint.right.range(model_.ranges));
    require_between(last.bounds.low, last.bounds.high, hint.relation, hint.right, origin, block);
  }

  // The last value of a loop fails if it cannot make a rule on the summary true.
  void blame_for_its_values(const Derived& summary, const Origin& rule) {
    if (!summary.is_finished()) return;
    for (const VariableId source : summary.sources) model_.variables[source].strictest = rule;
  }

  // What is asked of an element of an earlier array is asked of that array's values.
  void pass_on_to_array(const Condition& hint, const Derived& element, const Origin& origin) {
    if (element.how != Derivation::element) return;
    // The earlier array may be read even when the later one is not.
    if (model_.variables[element.position].outer_block !=
        model_.variables[element.loop].outer_block)
      return;
    const VariableId source = element.sources[0];
    const Condition moved{hint.left.with_replaced(element.variable, source), hint.relation,
                          hint.right.with_replaced(element.variable, source)};
    if (moved.is_known_before(source + 1)) require(moved, origin, model_.variables[source].block);
  }

  // A sum needs enough values to reach a lower limit, and few enough to keep an upper one.
  void pass_on_to_count(const Condition& hint, const Derived& sum, const Origin& origin,
                        Block block) {
    if (sum.how != Derivation::sum || sum.is_running || sum.sources.size() != 1 ||
        !hint.is_solved_for(sum.variable) || hint.relation == Relation::unequal)
      return;
    const Variable& position = model_.variables[sum.loop];
    const Variable& term = model_.variables[sum.sources[0]];
    if (!position.rounds.exact || term.block != position.block || term.grid ||
        !hint.right.is_known_before(sum.loop))
      return;
    const Interval terms = model_.ranges[sum.sources[0]];
    const auto [least, most] =
        range_of_sum(position.rounds.low, terms.low, terms.high, are_distinct_integers(term));
    require_between(least, most, hint.relation, hint.right, origin, block);
  }

  // Some number from `least` to `most` must stand in this relation to the limit.
  void require_between(const Expression& least, const Expression& most, Relation relation,
                       const Expression& limit, const Origin& origin, Block block) {
    const bool is_equal = relation == Relation::equal;
    if (relation <= Relation::equal)
      require({least, is_equal ? Relation::at_most : relation, limit}, origin, block);
    if (relation >= Relation::at_least || is_equal)
      require({most, is_equal ? Relation::at_least : relation, limit}, origin, block);
  }

  Expression length_of(VariableId word) const {
    const Amount& bounds = model_.variables[word].bounds;
    return bounds.exact ? bounds.low : Expression::of(word);
  }

  void require_enough_letters(VariableId id, Block block) {
    const Variable& word = model_.variables[id];
    require({length_of(id), Relation::at_most, std::ssize(word.alphabet)}, word.origin, block);
    if (word.first_letters)
      require({length_of(id), Relation::at_most, {*word.first_letters, max, 0}}, word.origin,
              block);
  }

  void require_even_length(VariableId id, Block block) {
    const Variable& word = model_.variables[id];
    if (!BracketLetters(word.alphabet).others.empty()) return;
    require({{length_of(id), modulo, 2}, Relation::equal, 0}, word.origin, block);
  }

  void require_polygon(const Step& step, Block block) {
    // Finding room for more corners would make reading a format slow.
    constexpr std::int64_t kMaxCorners = 1'000'000;
    const Amount& corners = step.loop.rounds;
    require({corners.high, Relation::at_least, 3}, step.origin, block);
    const auto size = [&](VariableId id) {
      return narrow(model_.ranges[id].high - model_.ranges[id].low);
    };
    const std::int64_t wanted = narrow(corners.low.range(model_.ranges).high);
    const std::int64_t most = most_corners({size(step.loop.polygon->x), size(step.loop.polygon->y)},
                                           std::min(wanted, kMaxCorners));
    if (most == wanted || most < corners.low.range(model_.ranges).low) return;
    // A polygon with more corners may exist, but the generator would not find it.
    model_.has_exact_hints = false;
    require({corners.low, Relation::at_most, most}, step.origin, block);
  }

  void require_count(const Amount& count, const Origin& origin, Block block) {
    require({count.high, Relation::at_least, 0}, origin, block);
    if (!count.exact) require({count.low, Relation::at_most, count.high}, origin, block);
  }

  void visit_loop(Step& step, Block block) {
    const Loop& loop = step.loop;
    require_count(loop.rounds, step.origin, block);
    if (loop.graph) require_graph(step, block);
    if (loop.polygon) require_polygon(step, block);
    for (const Step& inner : step.bodies[0]) {
      if (inner.action != Action::value) continue;
      const Variable& variable = model_.variables[inner.id];
      const std::optional<Expression> choices = count_choices(variable, loop.position);
      if ((!variable.distinct && !variable.is_parent) || !choices) continue;
      const bool is_equal = variable.permutation && loop.rounds.exact;
      require({loop.rounds.low, is_equal ? Relation::equal : Relation::at_most, {*choices, max, 0}},
              variable.origin, block);
    }
    for (const Expression& records : count_distinct_records(model_, step))
      require({loop.rounds.low, Relation::at_most, records}, step.origin, block);
    visit(step.bodies[0], model_.variables[loop.position].block);
  }

  // The rule `v != r` says that r is no child.
  static void note_root(const Condition& rule, Loop& loop) {
    const VariableId child = loop.position + 2;
    const bool is_mirrored = rule.right.variable() == child;
    const Expression& other = is_mirrored ? rule.left : rule.right;
    if (rule.relation == Relation::unequal && (is_mirrored || rule.left.variable() == child) &&
        other.is_known_before(loop.position))
      loop.graph->root = other;
  }

  void require_path(const Step& step, Block block) {
    const Graph& graph = *step.loop.graph;
    const auto& [from, to] = *graph.path;
    const auto require_edges = [&](const Expression& least) {
      require({step.loop.rounds.low, Relation::at_least, least}, step.origin, block);
    };
    if (from && to) require_edges({{*from, distance, *to}, min, 1});
    // A cycle through all vertices has n edges, but a single vertex needs none.
    if (!from && !to && graph.rules.has_directions())
      require_edges({graph.vertices, min, {{graph.vertices, subtract, 1}, multiply, 2}});
  }

  void require_graph(Step& step, Block block) {
    Graph& graph = *step.loop.graph;
    GraphRules& rules = graph.rules;
    for (const Step& inner : step.bodies[0]) {
      const Condition& ends = inner.condition;
      if (inner.action == Action::condition && rules.rooted) note_root(ends, step.loop);
      if (inner.action != Action::condition || ends.left.variable() != step.loop.position + 1 ||
          ends.right.variable() != step.loop.position + 2) {
        continue;
      }
      rules.ascending |= ends.relation <= Relation::at_most;
      rules.loopless |= ends.relation == Relation::less || ends.relation == Relation::unequal;
    }
    const Expression& edges = step.loop.rounds.low;
    const Expression one_less({graph.vertices, subtract, 1}, max, 0);
    if (graph.path) require_path(step, block);
    if (graph.max_degree) {
      const Expression ends(graph.vertices, multiply, {*graph.max_degree, max, 0});
      require({edges, Relation::at_most, {{ends, max, 0}, divide, 2}}, step.origin, block);
    }
    if (step.loop.kind == AxisKind::tree_edges) return;
    if (const auto count = graph.vertices.variable())
      model_.variables[*count].counts_vertices = true;
    const Expression pairs({graph.vertices, multiply, one_less}, divide,
                           rules.allows_both_ways() ? 1 : 2);
    if (rules.connected) require({edges, Relation::at_least, one_less}, step.origin, block);
    if (rules.simple) require({edges, Relation::at_most, pairs}, step.origin, block);
    if (rules.is_forest()) require({edges, Relation::at_most, one_less}, step.origin, block);
  }

  bool adds_distinct_values(const Total& total, const Loop& loop) const {
    const std::optional<VariableId> term = total.term ? total.term->variable() : std::nullopt;
    return term && are_distinct_integers(model_.variables[*term]) &&
           model_.variables[*term].loop == loop.position;
  }

  // The least and the most that `steps` add to a total.
  std::pair<Expression, Expression> range_of_total(std::size_t id, const Steps& steps,
                                                   VariableId horizon) const {
    const Total& total = model_.totals[id];
    // What is drawn inside a loop is not known outside it.
    const auto outside = [&](const Amount& amount) {
      const auto& [low, high, exact] = amount;
      return std::pair(
          low.is_known_before(horizon) ? low : std::max<Wide>(low.range(model_.ranges).low, 0),
          high.is_known_before(horizon) ? high : high.range(model_.ranges).high);
    };
    for (const Step& step : steps) {
      if (step.action == Action::value) {
        const Variable& variable = model_.variables[step.id];
        if (std::ranges::count(variable.totals, id) == 0) continue;
        if (!total.term)
          return {0, variable.type == Type::word ? outside(variable.bounds).second : 1};
        const Interval range = total.term->range(model_.ranges);
        return {range.low, range.high};
      }
      for (const Steps& body : step.bodies) {
        const VariableId inner =
            step.action == Action::loop ? std::min(horizon, step.loop.position) : horizon;
        auto [least, most] = range_of_total(id, body, inner);
        if (least.constant() == 0 && most.constant() == 0) continue;
        if (step.action == Action::choice) return {{least, min, 0}, {most, max, 0}};
        const auto [fewest_rounds, most_rounds] = outside(step.loop.rounds);
        if (fewest_rounds == most_rounds && adds_distinct_values(total, step.loop))
          return range_of_sum(most_rounds, least, most, true);
        return {{least, multiply, least.range(model_.ranges).low < 0 ? most_rounds : fewest_rounds},
                {most, multiply, most.range(model_.ranges).high < 0 ? fewest_rounds : most_rounds}};
      }
    }
    return {0, 0};
  }

  void require_total(std::size_t id, const Steps& steps, Block block) {
    const Total& total = model_.totals[id];
    const auto [least, most] = range_of_total(id, steps, model_.variables.size());
    require_between(least, most, total.relation, total.limit, total.origin, block);
  }

  Model& model_;
};

}  // namespace

void derive_hints(Model& model) { Hints(model).visit(model.steps, 0); }

}  // namespace refute::format
