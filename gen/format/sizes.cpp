#include <utility>

#include "gen/format/analysis.h"
#include "gen/format/decimal.h"
#include "gen/size.h"
#include "gen/text.h"

namespace refute::format {
namespace {

// `counts` are those of the loops around, and `positions` tell where each loop starts.
struct LoopNest {
  std::vector<Expression> counts;
  std::vector<VariableId> positions;
};

void note_volume(Model& model, const LoopNest& nest) {
  for (const Expression& count : nest.counts) {
    for (const VariableId id : count.variables()) {
      // The loops around the variable itself are accounted for when they start.
      const auto inner = std::upper_bound(nest.positions.begin(), nest.positions.end(), id) -
                         nest.positions.begin();
      model.variables[id].is_size = true;
      model.variables[id].volumes.emplace_back(nest.counts.begin() + inner, nest.counts.end());
    }
  }
}

LoopNest deeper(LoopNest nest, const Amount& amount, VariableId position) {
  nest.counts.push_back(amount.exact ? amount.low : Expression::of(position));
  // A count that is not exact is a size itself, drawn before its loop starts.
  nest.positions.push_back(amount.exact ? position : position + 1);
  return nest;
}

void mark_sizes(Model& model, const Steps& steps, const LoopNest& nest) {
  for (const Step& step : steps) {
    if (step.action == Action::value) {
      const Variable& variable = model.variables[step.id];
      if (variable.type == Type::word) note_volume(model, deeper(nest, variable.bounds, step.id));
      if (variable.index_of) model.variables[*variable.index_of].is_size = true;
    } else if (step.action == Action::loop) {
      const LoopNest inner = deeper(nest, step.loop.rounds, step.loop.position);
      note_volume(model, inner);
      mark_sizes(model, step.bodies[0], inner);
    } else {
      for (const Steps& body : step.bodies) mark_sizes(model, body, nest);
    }
  }
}

std::vector<std::int64_t> highest_values(const Model& model) {
  std::vector<std::int64_t> highest;
  for (const Interval range : model.ranges) highest.push_back(narrow(range.high));
  return highest;
}

// As in `n >= k/m`. If k and m were sizes, they would never come near their own limits.
bool is_small_for_large_values(const Model& model, const Expression& bound, VariableId size) {
  const std::vector<std::int64_t> highest = highest_values(model);
  const auto is_later_and_larger = [&](VariableId id) {
    return id > size && highest[id] > highest[size];
  };
  return bound.evaluate(highest) <= highest[size] &&
         std::ranges::any_of(bound.variables(), is_later_and_larger);
}

void mark_sparse_sizes(Model& model) {
  for (VariableId id = 0; id < model.variables.size(); ++id) {
    Variable& size = model.variables[id];
    size.is_sparse = size.is_size && size.volumes.empty() && model.ranges[id].high > kLargestCap;
  }
}

// As the n of `sum k = n`, where each k is a count.
void mark_limits_of_sums(Model& model) {
  for (const Total& total : model.totals) {
    const std::optional<VariableId> term = total.term ? total.term->variable() : std::nullopt;
    const std::optional<VariableId> limit = total.limit.variable();
    if (!term || !limit || total.relation < Relation::equal ||
        model.variables[*term].volumes.empty())
      continue;
    model.variables[*limit].is_size = true;
    model.variables[*limit].volumes.push_back({total.limit});
  }
}

// A lower bound of a size is a size too, and so are the values that a size is derived from.
void mark_lower_bounds(Model& model) {
  for (VariableId id = model.variables.size(); id-- > 0;) {
    const Variable& size = model.variables[id];
    if (!size.is_size) continue;
    const auto mark = [&](const Expression& bound) {
      for (const VariableId other : bound.variables()) {
        model.variables[other].is_size = true;
        model.variables[other].is_sparse = false;
      }
    };
    mark(size.bounds.low);
    if (size.derived && !model.derived[*size.derived].is_count()) {
      for (const VariableId source : model.derived[*size.derived].sources) {
        model.variables[source].is_size = true;
        model.variables[source].volumes.push_back({Expression::of(source)});
      }
    }
    for (const Condition& hint : size.hints) {
      if (hint.left.variable() == id && hint.relation >= Relation::at_least &&
          !is_small_for_large_values(model, hint.right, id))
        mark(hint.right);
    }
  }
}

// As the n of `m in 0..n*(n-1)/2`. If it were small, no input at the limits could be large. The n
// of `a in 1..n` in a loop is often the size of a program's arrays.
void mark_upper_bounds(Model& model) {
  std::vector<std::int64_t> values = highest_values(model);
  const auto mark = [&](const Expression& bound) {
    const Wide most = bound.evaluate(values);
    for (const VariableId id : bound.variables()) {
      const std::int64_t highest = std::exchange(values[id], narrow(model.ranges[id].low));
      model.variables[id].limits_a_size |= bound.evaluate(values) < most;
      values[id] = highest;
    }
  };
  for (VariableId id = model.variables.size(); id-- > 0;) {
    const Variable& size = model.variables[id];
    const std::optional<VariableId> top = size.bounds.high.variable();
    const bool may_be_index =
        size.loop && top && !model.variables[*top].loop && model.ranges[*top].high <= kLargestCap;
    if (!size.is_size && !size.limits_a_size && !may_be_index) continue;
    mark(size.bounds.high);
    // With `u <= k, v > k`, the largest k would leave only a star.
    if (size.is_edge_end) continue;
    for (const Condition& hint : size.hints) {
      if (hint.is_solved_for(id) && hint.relation <= Relation::at_most) mark(hint.right);
    }
  }
}

Wide least_bytes(const Model& model, VariableId id) {
  const Variable& variable = model.variables[id];
  const Interval range = model.ranges[id];
  if (variable.type == Type::word) return std::max<Wide>(range.low, 0);
  if (variable.type == Type::big_integer) {
    const auto& [low, high] = std::pair(variable.members[0], variable.members[1]);
    return low.starts_with('-') == high.starts_with('-') ? std::min(low.size(), high.size()) : 1;
  }
  return print_scaled(narrow(std::clamp<Wide>(0, range.low, range.high)), variable.decimals).size();
}

// Each word counts with the gap after it.
Wide least_bytes(const Model& model, const Steps& steps) {
  Wide bytes = 0;
  for (const Step& step : steps) {
    const int gap = step.joins_next ? 0 : 1;
    if (step.action == Action::value) bytes += least_bytes(model, step.id) + gap;
    if (step.action == Action::fixed) bytes += step.origin.text.size() + gap;
    if (step.action == Action::choice) bytes += 2;
    if (step.action == Action::loop) {
      const Wide rounds = std::max<Wide>(step.loop.rounds.low.range(model.ranges).low, 0);
      if (rounds > 0) bytes += times(rounds, least_bytes(model, step.bodies[0]));
    }
    if (bytes > kMaxInputBytes) {
      refuse(step.origin.place, "even the smallest input would be over the limit of 64 MiB");
    }
  }
  return bytes;
}

}  // namespace

void find_sizes(Model& model) {
  model.least_bytes = narrow(least_bytes(model, model.steps));
  mark_sizes(model, model.steps, {});
  mark_limits_of_sums(model);
  mark_sparse_sizes(model);
  mark_lower_bounds(model);
  mark_upper_bounds(model);
}

}  // namespace refute::format
