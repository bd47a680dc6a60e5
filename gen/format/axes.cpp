#include <array>

#include "gen/format/analysis.h"

namespace refute::format {
namespace {

// A repeat of lines that are one array or word each, all of one length.
void classify_grids(const Model& model, Steps& steps) {
  for (Step& step : steps) {
    for (Steps& body : step.bodies) classify_grids(model, body);
    if (step.action != Action::loop || step.loop.graph) continue;
    const std::vector<Step*> row = reading_steps(step.bodies[0]);
    if (row.size() != 2 || row[1]->action != Action::line_end) continue;
    const bool is_word =
        row[0]->action == Action::value && model.variables[row[0]->id].type == Type::word;
    if (!is_word && row[0]->action != Action::loop) continue;
    const Amount& width = is_word ? model.variables[row[0]->id].bounds : row[0]->loop.rounds;
    if (!width.exact || !width.low.variable() || !width.low.is_known_before(step.loop.position))
      continue;
    step.loop.kind =
        width.low.variable() == step.loop.rounds.low.variable() ? AxisKind::square : AxisKind::rows;
    step.loop.columns = *width.low.variable();
  }
}

void mark_count_of_tests(Model& model, const Loop& tests) {
  Variable& count = model.variables[tests.rounds.low.variable().value_or(tests.position)];
  count.counts_tests = true;
  for (const Total& total : model.totals) {
    if (!total.term || total.depth > 0 || total.relation > Relation::equal) continue;
    const Variable& summed = model.variables[total.term->variables().back()];
    if (!summed.is_size && summed.loop != tests.position) continue;
    const Wide in_one_test = std::max<Wide>(total.term->range(model.ranges).high, 1);
    const Wide fewest = (total.limit.range(model.ranges).high + in_one_test - 1) / in_one_test;
    count.fewest_to_fill_sum =
        std::min(narrow(fewest), count.fewest_to_fill_sum.value_or(INT64_MAX));
  }
}

// Tests are a repeat that, with its count, is the whole input. If a round is one line, it could
// also be a list of points, so the name of the count decides.
void classify_tests(Model& model) {
  const std::vector<Step*> top = reading_steps(model.steps);
  Loop& loop = top.back()->loop;
  if (top.back()->action != Action::loop || loop.kind != AxisKind::list || loop.distinct) return;
  const bool is_counted = top.size() == 3 && top[0]->action == Action::value &&
                          loop.rounds.low.variable() == top[0]->id;
  if (!is_counted && (top.size() != 1 || loop.ending == Ending::count)) return;
  for (VariableId id = loop.position + 1; id < model.variables.size(); ++id) {
    const Variable& variable = model.variables[id];
    const bool ties_rounds = variable.distinct || variable.order || variable.may_repeat ||
                             !variable.keys.empty() || variable.is_coordinate || variable.is_parent;
    if (variable.loop == loop.position && ties_rounds) return;
    if (variable.derived && model.derived[*variable.derived].loop == loop.position) return;
    if (is_counted && variable.bounds.high.variables() == std::vector{top[0]->id}) return;
  }
  const Steps& body = top.back()->bodies[0];
  const bool is_long = std::ranges::count_if(body, std::mem_fn(&Step::holds_lines)) > 1;
  constexpr std::array kNames = {"t", "T", "tc", "TC", "tests", "cases"};
  if (is_long || (is_counted && std::ranges::count(kNames, model.variables[0].name) > 0)) {
    loop.kind = AxisKind::tests;
    mark_count_of_tests(model, loop);
  }
}

// Inside a list, `1..n` and `0..n-1` mean what `index n` does, if n counts something.
void recognise_indexes(Model& model) {
  for (Variable& variable : model.variables) {
    const std::optional<Wide> base = variable.bounds.low.constant();
    const std::optional<Linear> top = variable.bounds.high.linear();
    if (variable.type != Type::integer || variable.is_size || !top || top->scale != 1) continue;
    if (!variable.is_parent && ((base != 0 && base != 1) || top->offset != *base - 1)) continue;
    const Variable& count = model.variables[top->variable];
    if (count.is_size && count.type != Type::position && variable.loop > top->variable) {
      variable.index_of = top->variable;
    }
  }
}

}  // namespace

void classify_axes(Model& model) {
  classify_grids(model, model.steps);
  classify_tests(model);
  recognise_indexes(model);
}

}  // namespace refute::format
