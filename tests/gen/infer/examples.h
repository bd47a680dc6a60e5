#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gen/infer/probe/probe.h"
#include "tests/gen/format/parsed.h"

namespace refute {

using Examples = std::vector<std::string>;

inline Examples outputs_of(std::string_view text, int count = 300) {
  const Format format = parsed(text);
  Examples examples;
  for (int i = 0; i < count; ++i) {
    Random random(1, i);
    examples.push_back(format.generate(random, {.cap = 30}).input.value());
  }
  return examples;
}

inline AcceptsInputs validator_of(std::string_view truth) {
  return [format = parsed(truth)](std::span<const std::string> inputs) {
    std::vector<bool> accepted;
    for (const std::string& input : inputs) accepted.push_back(!format.check(input));
    return accepted;
  };
}

inline std::vector<bool> accepts_anything(std::span<const std::string> inputs) {
  return std::vector<bool>(inputs.size(), true);
}

}  // namespace refute
