// In a small sample, a length often equals a number that has nothing to do with it. So many layouts
// fit, and the simplest may be wrong.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gen/infer/draft/inferred_format.h"

namespace refute::inference {

// Many samples, or large ones, seldom fit a wrong layout.
bool may_fit_by_chance(std::span<const std::string> samples);

// The narrowest formats of some dozens of layouts, the simplest first.
std::vector<InferredFormat> learn_rivals(std::span<const std::string> samples);

// Where n and m are equal in every example, either may be the count that each is taken for.
std::vector<Draft> with_equal_numbers_swapped(const InferredFormat& inferred);

// Any small number that comes once in a test, or is always 1, may be a count, whatever this layout
// says.
bool may_count(const Domain& domain);

// Lets those numbers grow by `more`, without the rules that could stop them and may hold by chance.
Draft with_varied_numbers(Draft draft, std::int64_t more);

}  // namespace refute::inference
