// Tries the usual rules of statements, to explain why a validator rejects some inputs.
#pragma once

#include "gen/infer/probe/prober.h"

namespace refute::inference {

struct NewRule {
  std::size_t piece = 0;
  std::string text;
  std::size_t explained = 0;  // rejected inputs that break it
};

Draft with_rule(Draft draft, const NewRule& rule);

// The rule that no valid input breaks and that explains the most rejections. It asks no question.
std::optional<NewRule> find_rule(const Draft& draft, Prober& prober, const Inputs& rejected,
                                 const std::set<std::string>& refuted);

}  // namespace refute::inference
