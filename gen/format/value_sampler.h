// Chooses one value after another, so that the later rules can still be met.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/format/bias.h"
#include "gen/format/constraint_state.h"
#include "gen/format/edge_set.h"
#include "gen/patterns.h"
#include "gen/size.h"

namespace refute::format {

// The number nearest to `bad` that passes, if those from `good` to some point do.
Wide last_good(Wide good, Wide bad, auto passes) {
  while (good - bad > 1 || bad - good > 1) {
    const Wide middle = (good + bad) / 2;
    (passes(middle) ? good : bad) = middle;
  }
  return good;
}

class ValueSampler {
 public:
  ValueSampler(const Model& model, ConstraintState& state, Random& random, Size size,
               const Bias& bias);

  // Chooses the number of rounds, and plans their values. Gives nothing if no number fits.
  std::optional<std::int64_t> start_loop(const Step& loop);
  // If that failed because too few different earlier values exist, their number. Otherwise 0.
  std::int64_t rounds_that_fit() const { return rounds_that_fit_; }
  void end_loop() { loops_.pop_back(); }

  // Sets the variable's number and gives its text, or nothing if no value fits. With `is_retry`, it
  // ignores the variable's style and planned values, because they have already failed.
  std::optional<std::string> draw(VariableId id, bool is_retry);

  // Which of the lines of a `one of` comes next.
  std::size_t choose(const Step& choice, bool is_retry);

 private:
  static constexpr int kTries = 30;
  static constexpr int kLongWalk = 1000;  // a distance between values
  static constexpr std::int64_t kScannedPerValue = 64;

  struct ActiveLoop {
    VariableId position;
    std::int64_t rounds;
    bool holds_tests;
  };

  // Gives a value for a place, in exchange for one that does not fit there.
  using Replacement = std::function<std::int64_t(std::int64_t place, std::int64_t value)>;

  ValueStyle style_of(VariableId id);
  std::size_t draw_line(const Step& choice, bool is_retry);

  // In value_sampler_plans.cpp.
  bool plan(const Step& loop, std::int64_t rounds);
  void plan_from_range(VariableId id, std::int64_t rounds);
  ValueList draw_list(VariableId id, const ValueStyle& style, Interval range, std::int64_t count);
  void plan_with_exception(VariableId id, Interval range, std::int64_t rounds);
  Interval leave_room_for_gaps(VariableId id, Interval range, std::int64_t rounds);
  std::optional<Wide> sum_to_plan(VariableId id, Interval range);
  void plan_sum(VariableId id, Interval range);
  void keep_planned_sum(VariableId id);

  // In value_sampler_places.cpp.
  Interval allowed_at(VariableId id, std::int64_t place) const;
  ValueList fixed_elements_ahead(VariableId id) const;
  bool is_fixed_element(VariableId id) const;
  bool fits_place(std::span<const RuleAtPlace> rules, std::int64_t place, std::int64_t value) const;
  void meet_rules_at_places(std::span<const RuleAtPlace> rules, ValueList& values, bool may_swap,
                            const Replacement& replacement);
  void meet_rules_at_letters(VariableId id, ValueList& letters);

  // In value_sampler_sizes.cpp.
  Interval sizes_that_fit(VariableId id, Interval range);
  std::int64_t draw_size(VariableId id, Interval range);
  bool takes_limit(VariableId id);

  // In value_sampler_divisors.cpp.
  Wide with_remainder(const Remainder& rule, Wide number, Interval range, bool must_not_grow) const;
  Wide meet_divisibility(VariableId id, Wide number, Interval range);
  Wide draw_divisor(std::int64_t multiple, Wide most, double share_of_factors);

  // In value_sampler_shapes.cpp.
  std::optional<std::vector<Edge>> draw_edges(VariableId loop, const GraphRules& rules,
                                              GraphSize size);
  void repair_edges(const Step& loop, const GraphRules& rules, GraphSize size,
                    std::vector<Edge>& edges);
  bool plan_graph(const Step& step, std::int64_t rounds);
  std::optional<std::int64_t> draw_other_end(VariableId id, Interval range);
  bool take_edge(VariableId loop, Edge edge);
  void plan_parents(VariableId id, std::int64_t rounds);
  bool plan_polygon(Polygon polygon, std::int64_t rounds);

  // In value_sampler_rules.cpp.
  Wide values_ahead(const Derived& summary) const;
  bool completes(const Derived& summary) const;
  bool prepare_hint(const Condition& hint, const Derived& summary);
  Interval goal_of(const Derived& summary);
  Interval room_in_summary(std::size_t index, Interval goal, Interval terms) const;
  bool is_allowed_member(VariableId id, Wide number);
  Interval aim_at_summaries(VariableId id, Interval range);
  Interval leave_room_for_order(VariableId id, Interval range);
  std::optional<std::int64_t> draw_used_value(VariableId id, const ValueCounts& used);
  Interval aim_at_distinct_count(VariableId id, std::size_t index, Interval range);
  bool meets_summaries(VariableId id);
  std::optional<std::int64_t> nearest_allowed(VariableId id, Wide number, Interval range,
                                              int tries);
  Wide start_of_long_walk(VariableId id, Wide drawn);
  void note_long_walk(VariableId id, std::int64_t end, Wide distance);
  bool can_choose(const Step& choice, const Steps& line);

  // In value_sampler_lookups.cpp.
  bool meets_lookups(VariableId id, const std::string& key);
  bool needs_earlier_value(VariableId id);
  bool keeps_to_planned_earlier_values(VariableId id) const;
  bool has_too_few_earlier_values(VariableId id, std::int64_t rounds);
  bool plan_earlier_values(VariableId id, VariableId loop, std::int64_t rounds);
  std::optional<std::string> take_if_allowed(VariableId id, const std::string& key);
  std::optional<std::string> draw_earlier_value(VariableId id, bool is_retry);

  // In value_sampler_bias.cpp.
  Interval wished_range(VariableId id, Interval range, Wide values_needed);
  Interval share_of_sums(VariableId id, Interval range, std::int64_t rounds);
  std::optional<std::int64_t> wished_value(VariableId id, Interval range);
  std::string wished_letters(std::string_view alphabet) const;
  const std::string& draw_member(VariableId id, const ValueStyle& style, bool follows_wishes);

  // Values still to come after the present one, in the loops from that depth on. Exact unless
  // counts vary.
  Wide values_ahead(std::size_t outer_loops) const;
  Interval room_in_sum(std::size_t index, Interval terms) const;
  Interval apply_bounds(VariableId id, Interval range);
  std::span<const Interval> ranges_after(VariableId id);
  bool meets_rules(VariableId id, Wide number);

  std::optional<std::int64_t> draw_number(VariableId id, bool is_retry);
  Wide fixed_cells_ahead(VariableId id, std::int64_t content) const;
  Wide places_ahead(VariableId id, const Total& total, std::size_t present) const;
  std::string draw_word(VariableId id, const ValueStyle& style, std::size_t length);
  void meet_counts(VariableId id, std::span<std::int64_t> values,
                   const std::function<std::int64_t()>& draw_other);

  const Model& model_;
  ConstraintState& state_;
  Random& random_;
  Size size_;
  const Bias& bias_;
  bool keeps_styles_;
  ValueStyle shared_style_;
  std::vector<ValueStyle> styles_;
  std::vector<std::vector<std::int64_t>> plans_;  // each variable's values, round by round
  std::vector<bool> has_planned_sum_;
  std::int64_t rounds_that_fit_ = 0;
  // Of the graph that is being written, if its edges may be replaced one by one.
  std::optional<GraphRules> loose_graph_;
  std::optional<EdgeSet> taken_edges_;  // filled when the first edge is replaced
  std::vector<ActiveLoop> loops_;
  std::vector<Interval> ranges_;
  std::map<VariableId, std::vector<std::int64_t>> walk_ends_;
  std::map<VariableId, Wide> last_unused_;       // where the search for a new value stopped
  std::map<VariableId, std::size_t> next_used_;  // the same for a value that has come before
  std::int64_t factored_ = 1;                    // the latest number that a divisor was drawn of
  ValueList factors_;
  // How many values the lookups may still look at. It grows with the input, to keep the time
  // linear.
  std::int64_t scan_allowance_ = 1 << 16;
  std::optional<VariableId> without_earlier_value_;  // in this round, so its line cannot come
};

}  // namespace refute::format
