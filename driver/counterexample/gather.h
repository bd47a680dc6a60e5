// Before shrinking, the search goes on for a moment. It looks for smaller failures to start from,
// and for examples from which to learn the structure.
#pragma once

#include "driver/counterexample/failure_predicate.h"
#include "driver/search/valid_inputs.h"

namespace refute {

struct Gathered {
  std::vector<Failure> failures;  // Each is smaller than the one before. None is confirmed.
  std::vector<std::string> examples;
};

// `should_stop` is told how many cases were made so far.
Gathered gather(const Problem& problem, const Failure& failure, std::uint64_t seed,
                ValidInputs& inputs, FailurePredicate& predicate,
                const std::function<bool(std::uint64_t made)>& should_stop);

constexpr std::size_t kMostExamples = 300;

}  // namespace refute
