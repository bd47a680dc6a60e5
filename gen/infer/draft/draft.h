// A format whose limits and rules can still be changed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gen/format/format.h"
#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// What a value may be. One without a name is a count that the input does not state.
struct Domain {
  std::string name;
  format::Type type = format::Type::integer;
  Range range;  // as in Column
  std::size_t decimals = 0;
  std::size_t digits = 0;  // of a number that is padded with zeros
  bool is_part = false;    // of a word
  std::set<char> letters;
  std::set<std::string> members;  // of a set
  std::string big_range;          // of a big integer, as the format writes it

  std::string limit;  // the name that takes the place of `range.high`, or gives a word's length
  std::int64_t limit_offset = 0;
  bool may_be_index = false;  // its limit counts something
  std::string pinned;         // an expression that takes the place of both bounds
  std::string same_as;        // the key of an earlier word whose letters and lengths it has

  bool is_size = false;
  bool counts_tests = false;
  bool counts_up = false;               // Each of its arrays in the examples goes up in steps of 1.
  bool has_short_order = false;         // Only a few steps show the order that its rules give.
  bool is_single = false;               // It comes at most once in a test.
  bool seems_fixed = false;             // a few examples agree on this size, as those of a board do
  bool is_raised = false;               // the upper limit of this size has been searched for
  bool has_no_limit = false;            // the validator accepts any size or value
  std::string repeated_by;              // the count of the outermost loop around it, as its `key`
  std::string counted_by;               // the same for the innermost loop
  std::string key;                      // its name, or a number if it has none
  std::vector<std::string_view> cells;  // where it stands in the examples

  // Such a number may count something, although the layout does not say so.
  bool is_always_one() const { return range.low == 1 && range.high == 1; }
  bool is_word_of_list() const {
    return type == format::Type::word && !counted_by.empty() && !is_part && range.high > 1;
  }
  // How a rule names its number.
  std::string operand() const { return type == format::Type::word ? "|" + name + "|" : name; }
};

// The place where rules stand, which decides what they can be about.
enum class RulePlace { value, rounds, graph, own_lines };

// Text, then perhaps a domain, and then rules.
struct Piece {
  std::string text;
  std::optional<Domain> domain;
  Clauses rules;
  RulePlace place = RulePlace::value;  // for `own_lines`, the text is the indentation of each
};

struct Draft {
  std::vector<Piece> pieces;

  std::string text() const;
  // Nothing if its bounds and rules contradict each other.
  std::optional<Format> parse() const;

  Domain& operator[](std::string_view key);
  Domain& named(std::string_view operand);
  const Domain* find(std::string_view operand);  // null if it is no name
  Piece& piece_of(std::string_view key);
  std::vector<Domain*> domains();
};

Draft without_rules(Draft draft);
// Adds the rules of `full` one by one, and takes each back unless the draft is still good with it.
void restore_rules(Draft& draft, const Draft& full, const std::function<bool()>& is_good);

}  // namespace refute::inference
