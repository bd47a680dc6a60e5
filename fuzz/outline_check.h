// What the shrinker relies on in any outline.
#pragma once

#include <algorithm>
#include <functional>

#include "fuzz/target.h"
#include "gen/outline.h"
#include "gen/text.h"

namespace refute::fuzz {

inline void check_outline(const Outline& outline, std::string_view input) {
  require(with_single_spaces(render(outline)) == with_single_spaces(without_bom(input)),
          "an outline keeps every word");
  for (const Token& token : outline.tokens)
    require(token.field < outline.fields.size(), "a token has a field");
  for (const Axis& axis : outline.axes) {
    for (const TokenId count : axis.counts) {
      require(outline.tokens.at(count).text == std::to_string(axis.slices.size()),
              "a count is its axis's size");
    }
    for (const std::vector<TokenId>& slice : axis.slices) {
      require(std::adjacent_find(slice.begin(), slice.end(), std::greater_equal()) == slice.end() &&
                  (slice.empty() || slice.back() < outline.tokens.size()),
              "a slice is tokens in ascending order");
    }
  }
}

}  // namespace refute::fuzz
