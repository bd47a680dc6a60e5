// Sets of words that many statements use. A few examples seldom show all of their members.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace refute::inference {

// The whole set that these words come from, in the same case. Empty if they are from none.
std::vector<std::string> vocabulary_of(const std::set<std::string_view>& words);

}  // namespace refute::inference
