#pragma once

#include "driver/judge/judge.h"
#include "driver/judge/validation.h"
#include "driver/search/failure.h"
#include "gen/shrink/shrink.h"

namespace refute {

// Tells whether other inputs fail in the same way as one that is known to.
class Oracle {
 public:
  Oracle(const Problem& problem, const Program& solution, const Failure& known);

  // Whether the known failure can be seen at all without its answer file. If the fast engines do
  // not show it, fresh processes are used from here on.
  bool reproduces();

  // Quick opinions on the first candidates. Each must be valid, and also pass `is_plausible` if
  // that is given.
  std::vector<Trial> try_inputs(std::span<const std::string> candidates,
                                const std::function<bool(std::string_view)>& is_plausible);
  // The same for inputs that are known to be valid.
  std::vector<Trial> try_valid(std::span<const Case> cases);

  // The judgement, if the input fails like that in fresh processes under the real limits.
  std::optional<Judgement> confirm(const std::string& input);

  // Gives up speed for opinions that `confirm` will share. False if it already has.
  bool become_careful();

 private:
  std::vector<bool> validity(std::span<const std::string> candidates);

  const Failure& known_;
  Validation validation_;
  Judge judge_;
  Patience patience_;
  bool is_careful_ = false;
};

}  // namespace refute
