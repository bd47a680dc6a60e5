// Makes words of balanced brackets.
#pragma once

#include <string>
#include <string_view>

#include "gen/random.h"

namespace refute::format {

struct BracketLetters {
  explicit BracketLetters(std::string_view alphabet);

  std::string opening;  // those whose closing bracket is in the alphabet too
  std::string others;   // letters that are no brackets
};

// Deep, flat or random. It needs an opening bracket, and other letters if the length is odd.
std::string draw_balanced(Random& random, const BracketLetters& letters, std::size_t length);

}  // namespace refute::format
