// Takes limits and rules out of a draft, except for those that refute has set itself.
#pragma once

#include "gen/infer/draft/draft.h"

namespace refute::inference {

// Where a value stops if the validator has no limit for it. `seen` is its largest known magnitude.
std::int64_t modest_value(std::int64_t seen);

// A lower-case letter gives `a`, a capital `A`, a digit `0`, and a sign itself.
char kind_of_letter(char letter);

// No rules, the widest ranges, and all letters of the kinds that each word has. A domain for which
// the validator has no limit stays as it is, because a yes beyond it would mean nothing.
Draft without_limits(Draft draft);

// Changes the draft as little as it takes to allow an input that fits `without_limits`.
void loosen_to_fit(Draft& draft, const std::string& input);

}  // namespace refute::inference
