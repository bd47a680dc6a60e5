// What a search has tried, and whether its passing means anything.
#pragma once

#include <unordered_map>

#include "driver/core/problem.h"
#include "driver/core/result.h"
#include "driver/search/distinct_count.h"

namespace refute {

class InputStatsCollector {
 public:
  void add(const std::string& input, const Judgement& judgement);

  std::uint64_t cases() const { return cases_; }
  std::uint64_t distinct() const { return std::min(cases_, inputs_.count()); }

  // The ranges come from a sample of the inputs that always holds the longest.
  InputStats summary(const InputSpec& spec, const std::stop_token& stop) const;

  std::vector<Warning> signs_of_a_weak_pass() const;

 private:
  struct Answer {
    std::string text;
    std::uint64_t count = 0;
  };

  void sample(const std::string& input);
  const Answer& commonest_answer() const;

  std::uint64_t cases_ = 0;
  DistinctCount inputs_;
  DistinctCount answers_;
  std::unordered_map<std::uint64_t, Answer> early_answers_;
  std::uint64_t empty_inputs_ = 0;
  std::uint64_t empty_answers_ = 0;
  std::string shortest_;
  std::string longest_;
  std::vector<std::string> sample_;
  std::size_t sample_bytes_ = 0;
};

}  // namespace refute
