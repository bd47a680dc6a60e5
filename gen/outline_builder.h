// Puts an Outline together, one token after another.
#pragma once

#include <algorithm>
#include <utility>

#include "gen/outline.h"

namespace refute {

struct OutlineBuilder {
  TokenId next_token() const { return static_cast<TokenId>(outline.tokens.size()); }

  TokenId add(Token token) {
    outline.tokens.push_back(std::move(token));
    return next_token() - 1;
  }

  TokenId add_line_end(std::uint32_t field = 0) { return add({"\n", TokenKind::line_end, field}); }

  // Adds one token for each letter, and returns the first of them.
  TokenId add_letters(std::string_view word, std::uint32_t field) {
    const TokenId first = next_token();
    for (const char c : word) add({std::string(1, c), TokenKind::character, field, first});
    return first;
  }

  std::size_t add_axis(Axis axis) {
    outline.axes.push_back(std::move(axis));
    return outline.axes.size() - 1;
  }

  // Until this call, a slice may hold its tokens in any order, and more than once.
  Outline finish() {
    for (Axis& axis : outline.axes) {
      for (std::vector<TokenId>& slice : axis.slices) {
        if (!std::ranges::is_sorted(slice)) std::ranges::sort(slice);
        slice.erase(std::unique(slice.begin(), slice.end()), slice.end());
      }
    }
    return std::move(outline);
  }

  Outline outline;  // what is built so far
};

}  // namespace refute
