#pragma once

#include <string>
#include <string_view>
#include <vector>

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

}  // namespace refute
