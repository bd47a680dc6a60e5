// The values, totals and histories that both the reader and the generator use to apply the rules.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gen/format/model.h"

namespace refute::format {

// Remembers the round in which each key first appeared. A round that is drawn again does not
// conflict with itself.
template <class Key>
class FirstRounds {
 public:
  bool is_new(Key key, std::int64_t round) {
    return rounds_.try_emplace(std::move(key), round).first->second == round;
  }

 private:
  std::unordered_map<Key, std::int64_t> rounds_;
};

class ConstraintState {
 public:
  explicit ConstraintState(const Model& model)
      : values(model.variables.size()),
        totals(model.totals.size()),
        model_(model),
        histories_(model.variables.size()) {}

  Wide evaluate(const Expression& expression) const { return expression.evaluate(values); }
  Interval evaluate(const Amount& amount) const {
    return {evaluate(amount.low), evaluate(amount.high)};
  }

  void start_loop(const Step& loop);

  // The numbers that the variable's order allows in this round.
  Interval in_order(VariableId id);
  // Whether `distinct` allows its present value, written as `text`.
  bool is_new(VariableId id, std::string_view text);
  // Takes its present value into its history and its totals.
  void record(VariableId id, std::string_view text);

  // Finds a permutation whose range has more values than the loop has rounds.
  const Variable* incomplete_permutation(const Step& loop, std::int64_t rounds) const;

  // The amounts at which a total meets its limit.
  Interval allowed(std::size_t total) const;

  std::vector<std::int64_t> values;  // each variable's latest number
  std::vector<Wide> totals;

 private:
  struct History {
    FirstRounds<std::int64_t> numbers;
    FirstRounds<std::string> words;
    std::int64_t round = 0;  // that `latest` is from
    std::int64_t latest = 0;
    std::int64_t previous = 0;
  };

  const Model& model_;
  std::vector<History> histories_;
};

}  // namespace refute::format
