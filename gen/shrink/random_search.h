// A random search that escapes from a local minimum.
#pragma once

#include <array>

#include "gen/random.h"
#include "gen/shrink/outline_edit.h"
#include "gen/shrink/schedule.h"

namespace refute::shrinking {

class RandomSearch {
 public:
  RandomSearch(const ShrinkTask& task, Trials& trials);

  // Searches until it finds an input of fewer tokens or bytes than the best, and says whether it
  // did. The smaller the best is, the sooner it gives up.
  bool find_smaller();

 private:
  struct Strategy {
    void (RandomSearch::*run)(OutlinedInput& current);
    Work weight = 1;
    Work weighted_work = 0;
  };

  std::optional<std::string> first_failure(std::string_view pass, std::size_t attempts,
                                           const Trials::Candidates& make);
  // Replaces `current` by the first of `attempts` random edits that still fails.
  bool step(OutlinedInput& current, std::string_view pass, std::size_t attempts,
            const std::function<void(OutlineEdit&)>& change);
  std::optional<std::string> fresh_failure(std::size_t most_tokens, std::size_t attempts);

  void random_walk(OutlinedInput& current);
  void restart(OutlinedInput& current);
  void clear_slice(OutlinedInput& current);

  const ShrinkTask& task_;
  Trials& trials_;
  Random random_;
  // The strategy with the least weighted work runs next. A run that succeeds is not counted.
  std::array<Strategy, 3> strategies_ = {{{&RandomSearch::restart, 2},
                                          {&RandomSearch::random_walk, 1},
                                          {&RandomSearch::clear_slice, 2}}};
  Work work_ = 0;
  std::uint64_t fresh_inputs_ = 0;
  int fresh_failures_ = 0;  // fresh inputs that failed
};

}  // namespace refute::shrinking
