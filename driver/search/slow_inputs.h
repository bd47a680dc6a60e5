#pragma once

#include <map>
#include <unordered_set>

#include "driver/core/slow_result.h"
#include "driver/core/stopwatch.h"
#include "driver/search/options.h"
#include "driver/search/strategy.h"
#include "gen/random.h"

namespace refute {

// Looks for the valid input that takes longest: the samples, then growing sizes in extreme shapes,
// then changes to the slowest input so far. It proposes one input at a time, for one worker.
class SlowInputs : public Strategy {
 public:
  SlowInputs(const Problem& problem, const SearchOptions& options, std::stop_token stop)
      : problem_(problem), options_(options), stop_(std::move(stop)), random_(options.seed) {}

  std::optional<Proposal> propose(Turn turn) override;
  void observe(const Observation& observation) override;

  bool has_reached_largest_size() const;
  // The counts, the curve, the slowest input and the smallest crash.
  SlowResult result() const;

 private:
  bool should_reshape();
  Candidate next_input(ValidInputs& inputs);
  Candidate generate(ValidInputs& inputs);
  Candidate reshape_slowest(Validation& validation);

  const Problem& problem_;
  const SearchOptions& options_;
  std::stop_token stop_;
  Random random_;
  Stopwatch clock_;
  std::size_t samples_tried_ = 0;
  std::uint64_t generated_ = 0;
  std::unordered_set<std::uint64_t> seen_;
  std::optional<Outline> outline_;            // of the slowest input
  std::map<std::size_t, Measurement> curve_;  // by the number of bits in the size
  SlowResult result_;
};

}  // namespace refute
