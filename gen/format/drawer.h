// Chooses one value after another, so that the rules still ahead can be met.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/format/ledger.h"
#include "gen/format/values.h"

namespace refute::format {

class Drawer {
 public:
  Drawer(const Model& model, Ledger& ledger, Random& random, Size size);

  // The number of rounds, with the values that they will hold chosen ahead. Nothing if there is
  // none.
  std::optional<std::int64_t> start_loop(const Step& loop);
  void end_loop() { loops_.pop_back(); }

  // Sets the variable's number and gives its text; nothing if no value fits. When `afresh`, it
  // leaves its style and what was chosen ahead, for they have failed once.
  std::optional<std::string> draw(VariableId id, bool afresh);

  // Which of the lines of a `one of` comes next.
  std::size_t choose(const Step& choice, bool afresh);

 private:
  static constexpr int kTries = 30;

  struct Active {
    VariableId position;
    std::int64_t rounds;
  };

  void plan(const Step& loop, std::int64_t rounds);
  bool plan_graph(const Loop& loop, std::int64_t rounds);
  Style style_of(VariableId id);

  // Values still to come for a total, after the present one. Exact unless counts vary.
  Wide values_ahead(const Total& total) const;
  Interval room_in_sum(std::size_t index, Interval terms) const;
  Interval apply_bounds(VariableId id, Interval range);
  std::span<const Interval> ranges_after(VariableId id);
  bool meets_rules(VariableId id, Wide number);

  Interval affordable(VariableId id, Interval range);
  std::int64_t draw_size(VariableId id, Interval range);
  std::optional<std::int64_t> draw_number(VariableId id, bool afresh);
  std::string draw_word(VariableId id, const Style& style, std::size_t length);
  void meet_counts(VariableId id, std::span<std::int64_t> values,
                   const std::function<std::int64_t()>& draw_other);

  const Model& model_;
  Ledger& ledger_;
  Random& random_;
  Size size_;
  bool keeps_styles_;
  Style shared_style_;
  std::vector<Style> styles_;
  std::vector<std::vector<std::int64_t>> plans_;  // each variable's values, round by round
  std::vector<Active> loops_;
  std::vector<Interval> ranges_;
};

}  // namespace refute::format
