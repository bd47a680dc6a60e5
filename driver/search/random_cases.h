#pragma once

#include <atomic>

#include "driver/search/options.h"
#include "driver/search/reference_limits.h"
#include "driver/search/strategy.h"

namespace refute {

// The seed's numbered cases, in order: the same ones that `refute gen` prints.
class RandomCases : public Strategy {
 public:
  RandomCases(const InputSpec& spec, const SearchOptions& options, const ReferenceLimits& limits)
      : spec_(spec), options_(options), limits_(limits), repeats_(spec.sources.size()) {}

  std::optional<Proposal> propose(Turn turn) override;

  // The generators that printed two different inputs for one seed.
  std::vector<std::string> unrepeatable_sources() const;

 private:
  enum class Repeats { unknown, yes, no };

  void check_repeats(ValidInputs& inputs, std::span<const Candidate> made);

  const InputSpec& spec_;
  const SearchOptions& options_;
  const ReferenceLimits& limits_;
  std::vector<std::atomic<Repeats>> repeats_;  // for each source
};

}  // namespace refute
