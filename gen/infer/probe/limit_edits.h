// Edits valid inputs so that they go past one limit of a draft.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "gen/infer/draft/draft.h"
#include "gen/mutate/mutate.h"

namespace refute::inference {

// The first three are limits of one domain. All rules of a draft together count as one limit.
enum class Limit { upper, lower, letters, rules };

constexpr bool is_end_of_range(Limit limit) { return limit <= Limit::lower; }

class LimitEdits {
 public:
  // Nothing if the limit cannot move. `piece` has the domain, and means nothing for the rules.
  static std::optional<LimitEdits> of(const Draft& draft, std::size_t piece, Limit limit);

  // Statements have limits such as 1, 200 and 1e9, but seldom 7 or 437122297.
  bool has_usual_limit() const;

  // Those of the valid inputs that are worth editing.
  std::vector<std::string> parents_among(std::span<const std::string> valid) const;

  // Nothing if some dozens of edits all stayed within the limit or were `tried`. There must be a
  // parent.
  std::optional<std::string> edit(std::span<const std::string> parents,
                                  const std::set<std::string>& tried, Random& random) const;

 private:
  LimitEdits(Limit limit, Format open, Format stretched, Format alone)
      : limit_(limit),
        open_(std::move(open)),
        stretched_(std::move(stretched)),
        alone_(std::move(alone)) {}

  bool is_editable(const std::string& input) const;
  void focus(MutationContext& context, Random& random) const;

  Limit limit_;
  std::optional<Domain> domain_;
  Format open_;       // with no limits
  Format stretched_;  // It reaches a little past the limit, so edits draw their values there.
  Format alone_;      // with only this limit
  std::optional<Format> others_;  // with all other limits, unless they need this one
  std::optional<Format> inside_;  // It stops one step before the limit of a size.
};

}  // namespace refute::inference
