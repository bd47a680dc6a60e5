// The order of a search. A planner proposes rounds of inputs, workers take batches of a round, and
// the results go back to the planner in order, however the workers were scheduled.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "driver/search/strategy.h"

namespace refute {

class Rounds {
 public:
  struct Round {
    Proposal proposal;
    std::uint64_t position = 0;  // of its first input in the whole search, from 0
    std::size_t taken = 0;
    std::size_t open_batches = 0;
    double seconds = 0;                                       // that the workers spent on it
    std::map<std::size_t, std::vector<Observation>> results;  // by where each batch begins
  };

  struct Batch {
    Round* round = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;

    std::uint64_t position() const { return round->position + begin; }
  };

  struct Options {
    std::function<std::optional<Proposal>(std::uint64_t position)> propose;
    std::function<void(Round&)> observe;
    std::size_t most_open_rounds = 1;
    // A round is observed as late as possible, and not as soon as it has ended. Then every proposal
    // follows the same observations, whatever the number of workers.
    bool must_repeat = false;
  };

  explicit Rounds(Options options) : options_(std::move(options)) {}

  // The next inputs, at most `most`. Nothing when there are no more, or `wants` refuses their
  // position. It may wait for other workers.
  std::optional<Batch> take(std::size_t most, const std::function<bool(std::uint64_t)>& wants);

  // Every batch must be given back, also with only its first results.
  void give_back(const Batch& batch, std::vector<Observation> results, double seconds);

  // Observes what is left, up to this position. Call it when the workers have ended.
  void close(std::uint64_t last_position);

 private:
  bool propose_round();
  void observe_first_round();

  Options options_;
  std::mutex mutex_;
  std::condition_variable given_back_;
  std::deque<Round> rounds_;
  std::uint64_t proposed_ = 0;
  bool must_observe_ = false;  // The planner had nothing to propose.
};

}  // namespace refute
