// A strategy proposes inputs, and observes what the programs did with them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "driver/judge/case_runner.h"
#include "driver/search/valid_inputs.h"

namespace refute {

// What a worker does with an input.
enum class Check {
  compare,  // Judge the answer. Any confirmed failure ends the search.
  measure,  // Time the solution alone in a fresh process. Only a TLE ends the search.
};

struct Observation {
  Candidate candidate;
  CaseResult result;  // only if the candidate has an input
};

// A round of inputs. It is only a recipe, so that the workers can make them in parallel.
struct Proposal {
  std::size_t count = 0;
  Check check = Check::compare;
  // Makes the first of the inputs from `begin` to `end`, at least one. Several workers call it at
  // once, while the strategy goes on observing, so it must not read what the strategy changes.
  std::function<std::vector<Candidate>(ValidInputs&, std::size_t begin, std::size_t end)> make;
};

// The loop calls one method at a time.
class Strategy {
 public:
  virtual ~Strategy() = default;

  // At most `most` inputs; nothing if it has none to offer until it observes more.
  virtual std::optional<Proposal> propose(std::size_t most) = 0;

  // Called for its own inputs, in the order in which they were proposed.
  virtual void observe(const Observation& /*observation*/) {}
};

}  // namespace refute
