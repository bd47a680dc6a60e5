// Values that are worked out from others: summaries such as `(sum a)`, lookups such as
// `(count x in a)` and `a[i]`, and the element of an earlier array. Each becomes a variable, so
// that bounds, rules and hints treat it like any other.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "gen/format/operands.h"
#include "gen/format/scope.h"

namespace refute::format {

class DerivedValues {
 public:
  DerivedValues(Model& model, Scope& scope) : model_(model), scope_(scope) {}

  // Declares the summaries in `uses` that are over loops that have ended. Those of a name that
  // `uses` itself reads are left for later.
  void add_finished(const Clauses& uses, Steps& steps);

  // Declares what each round of a loop that has just opened knows at its start: summaries of the
  // rounds before it, and elements. `uses` is all that will be in the loop.
  void add_running(const Clauses& uses, Step& loop);

  // Declares the lookups in a rule, or in the bounds of a value.
  void add_lookups(const Syntax& clause, Steps& steps);
  // `(count a in a) = 2` looks right, but it counts only the values so far.
  void refuse_if_first_value_fails(const Condition& condition, const Syntax& rule) const;

  // Connects the running summaries with their values, now that those are declared.
  void close_loop(VariableId position);

 private:
  void add_element(const Syntax& use, Step& loop);
  std::size_t declare(const Syntax& use, Derived derived, Interval range, Steps& steps);
  VariableId finished_loop_of(const Syntax& summary) const;
  void connect(std::size_t index, const Syntax& summary);

  // In derived_lookups.cpp.
  VariableId wanted_by(const Syntax& lookup) const;
  void refuse_uncounted_namesakes(const Syntax& use, VariableId loop) const;
  void add_count(const Syntax& use, Steps& steps);
  std::vector<VariableId> loops_of(const Syntax& subscript, VariableId id) const;
  void refuse_place_from_zero(const Syntax& subscript, const Syntax& place) const;
  void add_subscript(const Syntax& use, Steps& steps);

  Model& model_;
  Scope& scope_;
  std::vector<std::pair<std::size_t, const Syntax*>> unconnected_;
  std::set<VariableId> closed_loops_;
  std::map<const Syntax*, VariableId> loops_around_;  // of `(count x in a)`: the loop that reads a
};

}  // namespace refute::format
