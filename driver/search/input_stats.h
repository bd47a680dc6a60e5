// What a search has tried, and whether its passing means anything.
#pragma once

#include <unordered_map>

#include "driver/search/distinct_count.h"
#include "driver/search/input_model.h"
#include "driver/search/strategy.h"

namespace refute {

class InputStatsCollector {
 public:
  void add(const Observation& observation, std::string_view strategy);
  // An input that was judged before counts as a case, though it was not run again.
  void add_repeat(std::string_view strategy);

  void prefetch(std::uint64_t hash) const { inputs_.prefetch(hash); }

  std::uint64_t cases() const { return cases_; }
  bool has_compared() const { return has_compared_; }
  std::uint64_t distinct() const { return std::min(cases_, inputs_.count()); }

  // `model` may be null.
  InputStats summary(const InputSpec& spec, const InputModel* model,
                     const std::stop_token& stop) const;

  std::vector<Warning> signs_of_a_weak_pass(bool compares_answers, bool has_tried_all) const;

 private:
  struct Answer {
    std::string text;
    std::uint64_t count = 0;
  };

  void add_ranges(const Candidate& candidate);
  void add_answer(const Judgement& judgement);
  FieldRanges ranges(const InputSpec& spec, const InputModel* model,
                     const std::stop_token& stop) const;
  FieldRanges learned_ranges(const InputSpec& spec, const InputModel* model,
                             const std::stop_token& stop) const;
  const Answer& commonest_answer() const;

  std::uint64_t cases_ = 0;
  std::uint64_t runs_ = 0;
  std::vector<std::pair<std::string, std::uint64_t>> cases_by_strategy_;
  DistinctCount inputs_;
  DistinctCount answers_;
  std::unordered_map<std::uint64_t, Answer> early_answers_;
  std::uint64_t empty_inputs_ = 0;
  std::uint64_t empty_answers_ = 0;
  std::size_t fewest_tokens_ = SIZE_MAX;
  std::size_t most_tokens_ = 0;
  std::size_t most_compared_tokens_ = 0;
  bool has_compared_ = false;
  FieldRanges ranges_;
  // The inputs that could not be measured, and those that widened a range.
  std::vector<std::string> kept_;
  std::size_t kept_bytes_ = 0;
  bool has_lost_measured_ = false;  // One of them was too large to keep.
  bool has_lost_unmeasured_ = false;
};

}  // namespace refute
