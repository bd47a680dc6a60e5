// Takes limits and rules out of a draft, except for those that refute has set itself.
#pragma once

#include "gen/infer/draft/draft.h"

namespace refute::inference {

constexpr std::int64_t kModestValue = 1'000'000'000;
constexpr std::int64_t kModestLongValue = kModestValue * kModestValue;

// Where a value stops if the validator has no limit for it. `seen` is its largest known magnitude.
std::int64_t modest_value(std::int64_t seen);

// All lower-case letters are alike, as are all capitals and all digits. A sign is like no other.
bool has_letter_like(const Domain& word, char letter);

// No rules, the widest ranges, and all letters of the kinds that each word has. A domain for which
// the validator has no limit stays as it is, because a yes beyond it would mean nothing.
Draft without_limits(Draft draft);

// Changes the draft as little as it takes to allow an input that fits `without_limits`.
void loosen_to_fit(Draft& draft, const std::string& input);

}  // namespace refute::inference
