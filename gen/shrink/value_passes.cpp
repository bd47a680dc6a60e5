#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "gen/primes.h"
#include "gen/shrink/passes.h"

namespace refute::shrinking {
namespace {

constexpr std::size_t kNearSimplest = 4;
constexpr std::size_t kStepsPerValue = kNearSimplest + 64;
constexpr std::size_t kPairDistance = 6;

// The `number`th step from a value towards its simplest value: all the way, nearly all the way,
// then half, a quarter and so on, which makes a binary search. It is zero if there is no such step.
Wide step_of(const Slot& slot, std::size_t number) {
  const Wide way = Wide{slot.simplest()} - slot.value;
  const Wide distance = way < 0 ? -way : way;
  const Wide step = number < kNearSimplest ? std::max<Wide>(distance - Wide{number}, 0)
                                           : distance >> (number - kNearSimplest + 1);
  return way < 0 ? -step : step;
}

// Moves the tokens by `step`, if each has room.
std::optional<OutlineEdit> moved(const IndexedOutline& indexed, std::span<const TokenId> tokens,
                                 Wide step) {
  const auto has_room = [&](TokenId token) {
    const Slot& slot = indexed.slots[token];
    return slot.clamp(slot.value + step) == slot.value + step;
  };
  // Later ranges may depend on the first value, as in l <= r, so only the first range is checked.
  if (step == 0 || !has_room(tokens.front())) return std::nullopt;
  OutlineEdit edit(indexed);
  for (const TokenId token : tokens) edit.set(token, static_cast<Value>(edit.value(token) + step));
  return edit;
}

// Each field of several tokens, then the integers of all fields together.
std::vector<Group> families_of(const IndexedOutline& indexed) {
  std::vector<Group> families;
  for (const Group& field : indexed.fields) {
    if (field.size() > 1) families.push_back(field);
  }
  Group indexes;
  Group others;
  for (const TokenId token : indexed.free) {
    if (indexed.outline.tokens[token].kind != TokenKind::integer) continue;
    (indexed.slots[token].is_index ? indexes : others).push_back(token);
  }
  for (const Group& group : {others, indexes}) {
    if (group.size() > 1 && std::ranges::count(families, group) == 0) families.push_back(group);
  }
  return families;
}

// A family's tokens, grouped by value in ascending order.
std::vector<Group> by_value(const IndexedOutline& indexed, const Group& family) {
  std::map<Value, Group> equals;
  for (const TokenId token : family) equals[indexed.slots[token].value].push_back(token);
  std::vector<Group> groups;
  for (auto& [value, group] : equals) groups.push_back(std::move(group));
  return groups;
}

// Each free token pairs up with each of the next few. Nothing if that passes the last one.
std::optional<std::array<TokenId, 2>> nearby_pair(const IndexedOutline& indexed,
                                                  std::size_t number) {
  const std::size_t first = number / kPairDistance;
  const std::size_t second = first + 1 + number % kPairDistance;
  if (second >= indexed.free.size()) return std::nullopt;
  return std::array{indexed.free[first], indexed.free[second]};
}

// Lowers each value while one of the next few moves by as much, the same way or the opposite way.
Moves move_pairs(const IndexedOutline& indexed, int direction) {
  const auto make = [&indexed, direction](std::size_t number) -> std::optional<OutlineEdit> {
    const auto pair = nearby_pair(indexed, number / kStepsPerValue);
    if (!pair) return std::nullopt;
    const auto [first, second] = *pair;
    const Wide step = step_of(indexed.slots[first], number % kStepsPerValue);
    const Slot& other = indexed.slots[second];
    const Wide wanted = other.value + direction * step;
    const bool is_tied = direction > 0 && other.low == indexed.slots[first].value;
    if (other.clamp(wanted) != wanted && !is_tied) return std::nullopt;
    std::optional<OutlineEdit> edit = moved(indexed, {&first, 1}, step);
    if (edit) edit->set(second, static_cast<Value>(wanted));
    return edit;
  };
  return {indexed.free.size() * kPairDistance * kStepsPerValue, make};
}

std::vector<std::string> simpler_spellings(const std::string& word) {
  constexpr std::size_t kMostPieces = 32;
  std::vector<std::string> spellings = {"0", "1", "a", word.substr(0, word.find('.'))};
  for (std::size_t pieces = 2; pieces <= kMostPieces && pieces < 2 * word.size(); pieces *= 2) {
    const std::size_t length = (word.size() + pieces - 1) / pieces;
    for (std::size_t first = 0; first < word.size(); first += length) {
      spellings.push_back(std::string(word).erase(first, length));
    }
  }
  spellings.push_back(word.substr(0, word.size() - 1));
  for (std::size_t i = 0; i < std::min(word.size(), kMostPieces); ++i) {
    if (word[i] < '1' || word[i] > '9') continue;
    spellings.emplace_back(word)[i] = '0';
    --spellings.emplace_back(word)[i];
  }
  return spellings;
}

}  // namespace

// The same tokens with single spaces, for an input that is otherwise as small as it gets.
Moves tidy_spaces(const IndexedOutline& indexed) {
  return {indexed.slots.empty() ? 0U : 1U,
          [&indexed](std::size_t) { return OutlineEdit(indexed); }};
}

// Sets a whole field to the simplest value, then each half of it, and so on. Only the values that
// matter stay, and the slices between them can then be deleted.
Moves clear_values(const IndexedOutline& indexed) {
  std::vector<std::span<const TokenId>> runs;
  for (const Group& field : indexed.fields) {
    if (field.size() > 1) runs.emplace_back(field);
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::span run = runs[i];
    if (run.size() < 4) continue;
    runs.push_back(run.first(run.size() / 2));
    runs.push_back(run.subspan(run.size() / 2));
  }
  const auto make = [&indexed, runs](std::size_t number) -> std::optional<OutlineEdit> {
    const auto is_clear = [&](TokenId token) {
      return indexed.slots[token].value == indexed.slots[token].simplest();
    };
    if (std::ranges::all_of(runs[number], is_clear)) return std::nullopt;
    OutlineEdit edit(indexed);
    for (const TokenId token : runs[number]) edit.set(token, indexed.slots[token].simplest());
    return edit;
  };
  return {runs.size(), make};
}

// Replaces values by their ranks, for a failure that needs only their order, or scales them down.
Moves compress_values(const IndexedOutline& indexed) {
  static constexpr std::array<Value, 4> kDivisors = {1'000'000, 1000, 10, 2};
  constexpr std::size_t kRankings = 2;  // from the simplest value, and from the next
  constexpr std::size_t kWays = kRankings + kDivisors.size();
  std::vector<Group> families = families_of(indexed);
  const std::size_t count = families.size() * kWays;
  const auto make = [&indexed, families = std::move(families)](std::size_t number) {
    const Group& family = families[number / kWays];
    const std::size_t way = number % kWays;
    OutlineEdit edit(indexed);
    if (way >= kRankings) {
      for (const TokenId token : family) {
        edit.set(token, edit.value(token) / kDivisors[way - kRankings]);
      }
      return edit;
    }
    Wide rank = Wide{indexed.slots[family.front()].simplest()} + Wide{way};
    for (const Group& equals : by_value(indexed, family)) {
      for (const TokenId token : equals) edit.set(token, static_cast<Value>(rank));
      ++rank;
    }
    return edit;
  };
  return {count, make};
}

// For a failure that needs values to stay equal, or a whole field to keep its differences.
Moves lower_equal_values(const IndexedOutline& indexed) {
  std::vector<Group> groups;
  for (Group& family : families_of(indexed)) {
    for (Group& equals : by_value(indexed, family)) {
      if (equals.size() > 1) groups.push_back(std::move(equals));
    }
    const auto value_of = [&](TokenId token) { return indexed.slots[token].value; };
    std::swap(family.front(), *std::ranges::min_element(family, {}, value_of));
    groups.push_back(std::move(family));
  }
  const std::size_t count = groups.size() * kStepsPerValue;
  return {count, [&indexed, groups = std::move(groups)](std::size_t number) {
            const Group& group = groups[number / kStepsPerValue];
            return moved(indexed, group, step_of(indexed.slots[group[0]], number % kStepsPerValue));
          }};
}

// One integer or character at a time. It stops at a value below which the failure goes away.
Moves lower_values(const IndexedOutline& indexed) {
  return {indexed.free.size() * kStepsPerValue, [&indexed](std::size_t number) {
            const TokenId token = indexed.free[number / kStepsPerValue];
            return moved(indexed, {&token, 1},
                         step_of(indexed.slots[token], number % kStepsPerValue));
          }};
}

// Like lower_values, but a prime stays a prime.
Moves lower_primes(const IndexedOutline& indexed) {
  Group primes;
  for (const TokenId token : indexed.free) {
    const bool is_integer = indexed.outline.tokens[token].kind == TokenKind::integer;
    const Slot& slot = indexed.slots[token];
    if (is_integer && !slot.is_index && slot.value > 7 && is_prime(slot.value))
      primes.push_back(token);
  }
  const auto make = [&indexed, primes](std::size_t number) -> std::optional<OutlineEdit> {
    const TokenId token = primes[number / kStepsPerValue];
    const Slot& slot = indexed.slots[token];
    Value lower = slot.clamp(slot.value + step_of(slot, number % kStepsPerValue));
    if (lower == slot.value) return std::nullopt;
    while (lower > 2 && !is_prime(lower)) --lower;
    return moved(indexed, {&token, 1}, Wide{lower} - slot.value);
  };
  return {primes.size() * kStepsPerValue, make};
}

// For two nearby values of which one divides the other, this lowers the divisor or the quotient.
Moves lower_multiples(const IndexedOutline& indexed) {
  constexpr Value kLeastMultiple = 100;  // Below this, the other passes find a multiple by chance.
  const auto make = [&indexed](std::size_t number) -> std::optional<OutlineEdit> {
    const auto pair = nearby_pair(indexed, number / kStepsPerValue / 2);
    if (!pair) return std::nullopt;
    const auto value_of = [&](TokenId token) { return indexed.slots[token].value; };
    const auto [lower, higher] = std::ranges::minmax(pair->front(), pair->back(), {}, value_of);
    if (indexed.outline.tokens[lower].kind != TokenKind::integer || value_of(lower) < 2 ||
        indexed.outline.tokens[higher].kind != TokenKind::integer ||
        value_of(higher) < kLeastMultiple || value_of(higher) % value_of(lower) != 0)
      return std::nullopt;
    std::array factors = {value_of(lower), value_of(higher) / value_of(lower)};
    Value& lowered = factors.at(number / kStepsPerValue % 2);
    const Wide step =
        step_of({.value = lowered, .low = 1, .high = lowered}, number % kStepsPerValue);
    if (step == 0) return std::nullopt;
    lowered += static_cast<Value>(step);
    OutlineEdit edit(indexed);
    edit.set(lower, factors[0]);
    edit.set(higher, factors[0] * factors[1]);
    return edit;
  };
  return {indexed.free.size() * kPairDistance * 2 * kStepsPerValue, make};
}

// Lowers a cell of a symmetric square together with its mirror image.
Moves lower_mirrored_cells(const IndexedOutline& indexed) {
  std::vector<std::array<TokenId, 2>> pairs;
  const auto are_equal = [&](const std::array<TokenId, 2>& pair) {
    return indexed.slots[pair[0]].value == indexed.slots[pair[1]].value;
  };
  for (const ValueGrid& grid : indexed.grids) {
    const std::size_t first = pairs.size();
    for (std::size_t row = 0; row < grid.width && grid.height() == grid.width; ++row) {
      for (std::size_t column = row + 1; column < grid.width; ++column) {
        pairs.push_back({grid.at(row, column), grid.at(column, row)});
      }
    }
    if (!std::ranges::all_of(std::span(pairs).subspan(first), are_equal)) pairs.resize(first);
  }
  const std::size_t count = pairs.size() * kStepsPerValue;
  return {count, [&indexed, pairs = std::move(pairs)](std::size_t number) {
            const std::array<TokenId, 2>& pair = pairs[number / kStepsPerValue];
            return moved(indexed, pair, step_of(indexed.slots[pair[0]], number % kStepsPerValue));
          }};
}

// (a - d, b - d), for a failure that needs their difference.
Moves lower_pairs(const IndexedOutline& indexed) { return move_pairs(indexed, 1); }

// (a - d, b + d), for a failure that needs their sum. When a is 0, its slice can often be deleted.
Moves shift_between_pairs(const IndexedOutline& indexed) { return move_pairs(indexed, -1); }

// Swaps two neighbouring values wherever they stand, so that vertices or letters come in order.
Moves rename_values(const IndexedOutline& indexed) {
  std::vector<std::pair<Group, Group>> swaps;
  for (const Group& family : families_of(indexed)) {
    const std::vector<Group> groups = by_value(indexed, family);
    for (std::size_t i = 1; i < groups.size(); ++i) {
      if (groups[i].front() < groups[i - 1].front()) swaps.emplace_back(groups[i - 1], groups[i]);
    }
  }
  const std::size_t count = swaps.size();
  return {count, [&indexed, swaps = std::move(swaps)](std::size_t number) {
            const auto& [lower, higher] = swaps[number];
            OutlineEdit edit(indexed);
            for (const TokenId token : lower) edit.set(token, indexed.slots[higher[0]].value);
            for (const TokenId token : higher) edit.set(token, indexed.slots[lower[0]].value);
            return edit;
          }};
}

// Big integers, reals and words that the outline does not take apart lose characters and digits.
Moves shorten_words(const IndexedOutline& indexed) {
  constexpr std::size_t kMostSpellings = 160;
  Group words;
  for (TokenId token = 0; token < indexed.slots.size(); ++token) {
    if (indexed.outline.tokens[token].kind == TokenKind::other) words.push_back(token);
  }
  const auto make = [&indexed, words](std::size_t number) -> std::optional<OutlineEdit> {
    const TokenId token = words[number / kMostSpellings];
    const std::vector<std::string> spellings =
        simpler_spellings(indexed.outline.tokens[token].text);
    const std::size_t choice = number % kMostSpellings;
    if (choice >= spellings.size() || spellings[choice].empty()) return std::nullopt;
    OutlineEdit edit(indexed);
    edit.set_text(token, spellings[choice]);
    return edit;
  };
  return {words.size() * kMostSpellings, make};
}

}  // namespace refute::shrinking
