#include "gen/infer/probe/loosening.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "gen/infer/draft/inferred_format.h"
#include "gen/infer/probe/limit_search.h"

namespace refute::inference {
namespace {

using format::Type;

char kind_of_letter(char letter) {
  return std::islower(letter)   ? 'a'
         : std::isupper(letter) ? 'A'
         : std::isdigit(letter) ? '0'
                                : letter;
}

// Such as `1+2` and `2d6`. A few of them look like a fixed list, because random letters are
// refused.
bool may_be_free_words(const Domain& set) {
  const auto has_digit = [](const std::string& word) {
    return std::ranges::count(word, '0', kind_of_letter) > 0;
  };
  return set.type == Type::set && !set.letters.empty() &&
         std::ranges::any_of(set.members, has_digit);
}

Domain as_free_words(Domain set) {
  set.type = Type::word;
  set.is_size = true;
  for (const std::string& word : set.members) {
    set.letters.insert(word.begin(), word.end());
    set.range = {std::min(set.range.low, std::ssize(word)),
                 std::max(set.range.high, std::ssize(word))};
  }
  return set;
}

Domain widest(Domain domain) {
  if (may_be_free_words(domain)) domain = as_free_words(domain);
  const bool is_word = domain.type == Type::word;
  if (domain.has_no_limit || domain.is_part || (!is_word && domain.type != Type::integer))
    return domain;
  for (char letter = '0'; letter <= 'z' && is_word; ++letter) {
    if (has_letter_like(domain, letter)) domain.letters.insert(letter);
  }
  if (!is_word) domain.limit.clear();
  const auto [low, high] = domain.range;
  domain.range = {low >= 0 ? std::min<std::int64_t>(low, 1)
                           : std::min(low, -modest_value(-std::max(low, -INT64_MAX))),
                  modest_value(high)};
  return domain;
}

// `fits` looks at `domain`, which is as wide as possible at first.
void narrow_towards(const Domain& goal, Domain& domain, const std::function<bool()>& fits) {
  for (const char letter : std::set(domain.letters)) {
    if (goal.letters.contains(letter)) continue;
    domain.letters.erase(letter);
    if (!fits()) domain.letters.insert(letter);
  }
  // The first bound that fits, on the way from the goal's own to the widest one.
  const auto move_bound = [&](std::int64_t& bound, std::int64_t from, int sign) {
    const std::array<std::int64_t, 1> last = {bound * sign - 1};
    const auto is_too_near = [&](std::int64_t distance) {
      bound = distance * sign;
      return !fits();
    };
    bound = from;
    if (!fits()) bound = (find_largest(from * sign, last, is_too_near) + 1) * sign;
  };
  move_bound(domain.range.high, goal.range.high, 1);
  move_bound(domain.range.low, goal.range.low, -1);
  domain.limit = goal.limit;
  if (!fits()) domain.limit.clear();
}

}  // namespace

std::int64_t modest_value(std::int64_t seen) {
  if (seen <= kModestValue) return kModestValue;
  return seen <= INT32_MAX ? seen : std::max(seen, kModestLongValue);
}

bool has_letter_like(const Domain& word, char letter) {
  return std::ranges::count(word.letters, kind_of_letter(letter), kind_of_letter) > 0;
}

Draft without_limits(Draft draft) {
  draft = without_rules(std::move(draft));
  for (Domain* domain : draft.domains()) *domain = widest(*domain);
  return draft;
}

void loosen_to_fit(Draft& draft, const std::string& input) {
  Draft fitted = without_limits(draft);
  const auto fits = [&] { return fits_all(fitted, {&input, 1}); };
  for (std::size_t i = 0; i < draft.pieces.size(); ++i) {
    std::optional<Domain>& domain = fitted.pieces[i].domain;
    const std::optional<Domain> wide = std::exchange(domain, draft.pieces[i].domain);
    if (!domain || fits()) continue;
    Domain goal = *std::exchange(domain, wide);
    if (goal.type == Type::set) goal = as_free_words(goal);
    // Its own upper end is out of date, since it has followed that size.
    const bool is_tied = goal.type == Type::integer && !goal.limit.empty();
    if (const Domain* size = is_tied ? draft.find(goal.limit) : nullptr)
      goal.range.high = std::max(goal.range.high, size->range.high + goal.limit_offset);
    narrow_towards(goal, *domain, fits);
  }
  restore_rules(fitted, draft, fits);
  draft = std::move(fitted);
}

}  // namespace refute::inference
