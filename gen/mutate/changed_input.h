// An outlined input with some of its tokens changed.
#pragma once

#include <functional>
#include <span>

#include "gen/outline.h"
#include "gen/patterns.h"

namespace refute {

// The tokens whose values can change alone, which a count cannot. Fields with none are left out.
std::vector<std::vector<TokenId>> free_fields(const Outline& outline);

class ChangedInput {
 public:
  explicit ChangedInput(const Outline& outline) : outline_(outline) {}

  const Outline& outline() const { return outline_; }

  std::string_view text(TokenId id) const;
  void set_text(TokenId id, std::string text);

  // An integer's value, or a character's code. Other tokens count as 0.
  std::int64_t value(TokenId id) const;
  ValueList values(std::span<const TokenId> ids) const;
  // An integer is brought into its range. Tokens that have no value stay as they are.
  void set(TokenId id, Wide value);
  void set(std::span<const TokenId> ids, const ValueList& values);

  std::string render() const { return render(0, static_cast<TokenId>(outline_.tokens.size())); }
  std::string render(TokenId begin, TokenId end) const;

  // The input with the slices of an axis in a new order, in which a slice may be missing or come
  // many times. Counts and indexes follow. `vary` may change a slice before each further copy.
  std::string rearranged(std::size_t axis, std::span<const std::size_t> order,
                         const std::function<void(TokenId)>& vary = {});

 private:
  void renumber(const Axis& axis, std::span<const std::size_t> order);

  const Outline& outline_;
  std::vector<std::optional<std::string>> changed_;  // by token; empty until the first change
};

}  // namespace refute
