// Values that are worked out from others: summaries such as `(sum a)`, lookups such as
// `(count x in a)`, and the element of an earlier array. Each becomes a variable, so that bounds,
// rules and hints treat it like any other.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "gen/format/scope.h"

namespace refute::format {

using Clauses = std::vector<const Syntax*>;

// Whether a rule that follows an array is about each of its elements.
bool names_an_element(const Syntax& rule, const Syntax& array);

// Such a rule is checked as each element is read, when a summary of the array is not yet whole.
void refuse_summary_of(const Syntax& array, const Syntax& rule_on_elements);

class DerivedValues {
 public:
  DerivedValues(Model& model, Scope& scope) : model_(model), scope_(scope) {}

  // Declares the summaries in `uses` that are over loops that have ended. Those of a name that
  // `uses` itself reads are left for later.
  void add_finished(const Clauses& uses, Steps& steps);

  // Declares what each round of a loop that has just opened knows at its start: summaries of the
  // rounds before it, and elements. `uses` is all that will be in the loop.
  void add_running(const Clauses& uses, Step& loop);

  // Declares the lookups of a rule, which must be in the block that reads their x.
  void add_lookups(const Syntax& rule, Steps& steps);
  // `(count a in a) = 2` looks right, but it counts only the values so far.
  void refuse_if_first_value_fails(const Condition& condition, const Syntax& rule) const;

  // Connects the running summaries with their values, now that those are declared.
  void close_loop(VariableId position);

 private:
  void add_element(const Syntax& use, Step& loop);
  VariableId wanted_by(const Syntax& lookup) const;
  std::size_t declare(const Syntax& use, Derived derived, Interval range, Steps& steps);
  VariableId finished_loop_of(const Syntax& summary) const;
  void connect(std::size_t index, const Syntax& summary);

  Model& model_;
  Scope& scope_;
  std::vector<std::pair<std::size_t, const Syntax*>> unconnected_;
  std::set<VariableId> closed_loops_;
  std::map<const Syntax*, VariableId> loops_around_;  // of lookups: the loop that reads their a
};

}  // namespace refute::format
