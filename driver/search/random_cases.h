#pragma once

#include <atomic>

#include "driver/search/options.h"
#include "driver/search/size_limit.h"

namespace refute {

// The seed's numbered cases, in order: the same ones that `refute gen` prints.
class RandomCases : public Strategy {
 public:
  RandomCases(const InputSpec& spec, const SearchOptions& options, const SizeLimit& size_limit)
      : spec_(spec), options_(options), size_limit_(size_limit), repeats_(spec.sources.size()) {}

  std::optional<Proposal> propose(std::size_t most) override;

  // The generators that printed two different inputs for one seed.
  std::vector<std::string> unrepeatable_sources() const;

 private:
  enum class Repeats { unknown, yes, no };

  void check_repeats(ValidInputs& inputs, std::span<const Candidate> made);

  const InputSpec& spec_;
  const SearchOptions& options_;
  const SizeLimit& size_limit_;
  std::vector<std::atomic<Repeats>> repeats_;  // for each source
  std::uint64_t proposed_ = 0;
};

}  // namespace refute
