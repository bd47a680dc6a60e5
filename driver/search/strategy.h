// A strategy proposes inputs, and observes what the programs did with them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "driver/judge/case_runner.h"
#include "driver/search/valid_inputs.h"

namespace refute {

struct Observation {
  Candidate candidate;
  CaseResult result;  // only if the candidate is ready

  // Whether the solution ran, and the case counts.
  bool was_judged() const {
    const Verdict verdict = result.judgement.verdict;
    return candidate.is_ready() && verdict != Verdict::skipped && verdict != Verdict::invalid;
  }
};

class Strategy;

// A round of inputs. It is only a recipe, so that the workers can make them in parallel.
struct Proposal {
  std::size_t count = 0;
  // Makes the first of the inputs from `begin` to `end`, at least one. Several workers call it at
  // once, while the strategy goes on observing, so it must not read what the strategy changes.
  std::function<std::vector<Candidate>(ValidInputs&, std::size_t begin, std::size_t end)> make;
  bool is_traced = true;  // The inputs also run in the traced builds, if the search agrees.

  // The search fills in the rest.
  Strategy* owner = nullptr;
  std::string_view strategy = {};  // the owner's name in reports
  double estimated_cost = 0;
  bool skips_repeats = false;
};

// A strategy's chance to propose a round.
struct Turn {
  std::uint64_t position = 0;  // of the round's first input in the whole search, from 0
  std::size_t most = 1;
  bool allows_large = true;        // inputs that may take seconds
  bool is_short_of_cases = false;  // The programs are so slow that sizes cannot wait to grow.
};

// The loop calls one method at a time.
class Strategy {
 public:
  virtual ~Strategy() = default;

  // Nothing if it has no input to offer until it observes more.
  virtual std::optional<Proposal> propose(Turn turn) = 0;

  // Whether its next input is so promising that it should not wait for its share.
  virtual bool is_urgent() const { return false; }

  // Called for its own inputs, in the order in which they were proposed.
  virtual void observe(const Observation& /*observation*/) {}
};

}  // namespace refute
