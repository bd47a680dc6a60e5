// Writes the input that a sequence of choices stands for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gen/format/choice_tree.h"
#include "gen/format/constraint_state.h"

namespace refute::format {

// How many options a pass allows at each choice.
struct Widths {
  Wide values = 0;
  Wide tests = 0;
};

// Every valid input has exactly one sequence of choices. The writer stops early at many broken
// rules, to save time, but only the reader knows whether the result is valid.
class ListingWriter {
 public:
  ListingWriter(const Model& model, ChoiceTree& choices);

  // False if the sequence leads to no input.
  bool write_input(Widths widths, Widths widths_before);

  const std::string& text() const { return text_; }
  std::size_t steps_taken() const { return steps_taken_; }
  // Whether it has met an input that it cannot write.
  bool is_stuck() const { return is_stuck_; }
  bool counts_tests(VariableId id) const { return id == test_count_; }
  // It holds each value of the variable in a valid input or, for a position, each count of rounds.
  Interval range_of(VariableId id) const;

 private:
  struct ActiveLoop {
    VariableId position;
    Wide rounds;
  };

  bool write(const Steps& steps);
  bool write(const Step& step);
  bool write_value(const Step& step);
  bool write_letters(VariableId id);
  bool write_loop(const Step& step);
  bool is_new_round(const Loop& loop, std::size_t start, FirstRounds<std::string>& records) const;

  std::optional<Wide> choose(ChoiceSubject subject, Wide count);
  bool choose_number(VariableId id, Interval range);
  Interval room_in_total(std::size_t index, VariableId id) const;
  Interval candidates(VariableId id);
  bool can_meet_rules(VariableId id);

  const Model& model_;
  ChoiceTree& choices_;
  ConstraintState state_;
  std::optional<VariableId> test_count_;
  std::vector<Interval> ranges_;
  std::vector<Interval> known_ranges_;
  std::vector<std::vector<std::string_view>> members_;  // of each set
  Widths widths_;
  Widths widths_before_;
  std::vector<ActiveLoop> loops_;
  std::string text_;
  std::size_t steps_taken_ = 0;
  bool is_stuck_ = false;
};

// The numbers of a range that is not empty, from the simplest on: 0, 1, -1, 2 and so on.
Wide nth_simplest(Interval range, Wide index);

// Without repeats, in the order of the format.
std::vector<std::string_view> different_members(const Variable& set);

}  // namespace refute::format
