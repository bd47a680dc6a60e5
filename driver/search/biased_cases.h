#pragma once

#include "driver/search/input_model.h"
#include "driver/search/reference_limits.h"
#include "driver/search/strategy.h"

namespace refute {

// Random inputs of the format whose values meet: small values, few letters, one pool for all
// fields, the programs' constants and special numbers.
class BiasedCases : public Strategy {
 public:
  BiasedCases(SharedModel model, const SearchOptions& options, const ReferenceLimits& limits)
      : model_(std::move(model)),
        options_(options),
        limits_(limits),
        fields_(model_->format->limits()),
        letters_(model_->format->letters()) {}

  std::optional<Proposal> propose(Turn turn) override;

 private:
  Candidate make(std::uint64_t number, const UpperLimits& most, bool is_short_of_cases) const;

  const SharedModel model_;
  const SearchOptions& options_;
  const ReferenceLimits& limits_;
  const FieldRanges fields_;
  const std::string letters_;
  std::uint64_t proposed_ = 0;
};

}  // namespace refute
