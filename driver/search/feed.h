#pragma once

#include "driver/core/error.h"
#include "driver/judge/validation.h"

namespace refute {

// A problem's sources, giving only valid inputs. Not to be shared between threads.
class Feed {
 public:
  explicit Feed(const Problem& problem);

  // As Source::make. An input that a user's generator should not have printed is an Error, thrown
  // only for the first draw, so that the cases before it are judged first.
  std::vector<std::optional<std::string>> make(std::size_t source, std::span<const CaseId> draws);

  // One case, from the source whose turn it is.
  std::optional<std::string> make_case(const CaseId& draw);

  // The rule that rejected the last input that was left out.
  const std::string& obstacle() const { return obstacle_; }

 private:
  const Problem& problem_;
  Validation validation_;
  std::vector<std::unique_ptr<Source>> sources_;
  std::string obstacle_;
};

// Why an input from this source is valid.
inline ValidBy validity_of(const Problem& problem, ValidBy otherwise) {
  if (!problem.validators.empty()) return ValidBy::validator;
  return problem.rules ? problem.rules_kind : otherwise;
}

}  // namespace refute
