// The values, totals and histories that both the reader and the generator use to apply the rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gen/format/model.h"
#include "gen/format/parent_links.h"
#include "gen/format/value_counts.h"

namespace refute::format {

// Remembers the round in which each key first appeared. A round that is drawn again does not
// conflict with itself.
template <class Value>
class FirstRounds {
 public:
  bool is_new(Value key, std::int64_t round) {
    return rounds_.try_emplace(std::move(key), round).first->second == round;
  }

 private:
  std::unordered_map<Value, std::int64_t> rounds_;
};

class ConstraintState {
 public:
  explicit ConstraintState(const Model& model)
      : values(model.variables.size()),
        totals(model.totals.size()),
        tallies(model.derived.size()),
        model_(model),
        histories_(model.variables.size()),
        keys_(model.keys.size()),
        counts_(model.derived.size()),
        cells_(model.derived.size()) {}

  Wide evaluate(const Expression& expression) const { return expression.evaluate(values); }
  Interval evaluate(const Amount& amount) const {
    return {evaluate(amount.low), evaluate(amount.high)};
  }

  void start_loop(const Step& loop);

  GraphRules graph_rules(const Graph& graph) const;
  // In a list of parents, the vertex that the first round stands for.
  Wide first_child(VariableId id) const;

  // The numbers that the variable's order allows in this round.
  Interval in_order(VariableId id);
  // The letters that a word may have now.
  std::string_view alphabet_of(VariableId id) const;
  // The lowest and the highest big integer that its range and its comparisons allow.
  std::pair<std::string, std::string> big_bounds(VariableId id) const;
  // What a grid's heading puts in a column, from 1, of the present row.
  std::optional<std::int64_t> fixed_cell(VariableId id, std::int64_t column) const;
  // The same, or else what the symmetry of a square puts there.
  std::optional<std::int64_t> given_cell(VariableId id, std::int64_t column) const;
  // The same for the present cell, if the variable is an integer.
  std::optional<std::int64_t> given_number(VariableId id) const;
  // Why a property such as `distinct` or `prime` refuses its present value, written as `text`. It
  // is empty if none does.
  std::string_view find_fault(VariableId id, std::string_view text);
  bool allows(VariableId id, std::string_view text) { return find_fault(id, text).empty(); }
  // Takes its present value into its history and its totals.
  void record(VariableId id, std::string_view text);
  void record_fixed(const Step& word);

  // What a summary would be after one more value.
  Wide tally_with(std::size_t index, Wide value) const;
  // The values that `(count x in a)` has met so far, and how it spells a variable's present value.
  ValueCounts& counts_of(std::size_t index);
  std::string lookup_key(VariableId id, std::string_view text) const;
  // Gives a derived variable its value. False if that is beyond 64 bits, or outside its array.
  bool derive(std::size_t index);

  // Finds a permutation whose range has more values than the loop has rounds.
  const Variable* incomplete_permutation(const Step& loop, std::int64_t rounds) const;

  // The amounts at which a total meets its limit.
  Interval allowed(std::size_t total) const;

  std::vector<std::int64_t> values;  // each variable's latest number
  std::vector<Wide> totals;
  std::vector<std::optional<Wide>> tallies;  // of each summary, once it has a value

 private:
  using Rows = std::vector<std::vector<std::int64_t>>;

  struct History {
    FirstRounds<std::int64_t> numbers;
    FirstRounds<std::string> words;
    std::int64_t round = 0;  // that `latest` is from
    std::int64_t latest = 0;
    std::int64_t previous = 0;
    ParentLinks parents;
    // These are kept only if a later rule asks for them.
    std::string text;
    std::vector<std::int64_t> elements;
    Rows rows_from_diagonal;
  };

  std::int64_t round_of_parent(VariableId id) const;
  std::string_view find_cycle(VariableId id);
  void feed(std::size_t index, VariableId id, std::string_view text);
  std::optional<std::int64_t> cell_of(std::size_t index) const;
  void keep_cell(VariableId id, std::int64_t column, std::int64_t cell);
  bool is_new_key(std::size_t index, VariableId id, std::string_view text);

  const Model& model_;
  std::vector<History> histories_;
  std::vector<FirstRounds<std::string>> keys_;
  std::vector<ValueCounts> counts_;  // of each value count. Its tally says how many still stand.
  std::vector<Rows> cells_;          // of each subscript. An array or a word is one row.
};

}  // namespace refute::format
