// The search for a way out of a minimum that is only local.
#pragma once

#include <array>

#include "gen/shrink/descent.h"
#include "gen/shrink/draft.h"
#include "gen/random.h"

namespace refute::shrinking {

class Exploration {
 public:
  Exploration(const ShrinkTask& task, Trials& trials);

  // Searches until it finds an input of fewer tokens or bytes than the best, and says whether it
  // did. The smaller the best is, the sooner it gives up.
  bool find_smaller();

 private:
  struct Strategy {
    void (Exploration::*run)(Specimen& walker);
    Work price = 1;
    Work charged = 0;
  };

  std::optional<std::string> first_failure(std::string_view pass, std::size_t attempts,
                                           const Trials::Candidates& make);
  // Moves the walker to the first of so many random edits that still fails.
  bool step(Specimen& walker, std::string_view pass, std::size_t attempts,
            const std::function<void(Draft&)>& edit);
  std::optional<std::string> fresh_failure(std::size_t most_tokens, std::size_t attempts);

  void wander(Specimen& walker);
  void restart(Specimen& walker);
  void drain(Specimen& walker);

  const ShrinkTask& task_;
  Trials& trials_;
  Random random_;
  // The one that has been charged least runs next. A run that finds a smaller input is free.
  std::array<Strategy, 3> strategies_ = {
      {{&Exploration::restart, 2}, {&Exploration::wander, 1}, {&Exploration::drain, 2}}};
  Work work_ = 0;
  std::uint64_t fresh_inputs_ = 0;
  int rivals_ = 0;  // fresh inputs that failed
};

}  // namespace refute::shrinking
