#include "gen/mutate/hash_attacks.h"

#include <array>
#include <bit>

#include "gen/mutate/changed_input.h"

namespace refute {
namespace {

constexpr std::size_t kShortestAttack = 1024;

// The numbers of buckets that libstdc++ goes through as a table grows. A table has the first one
// that is at least its size.
constexpr std::array<std::int64_t, 10> kBucketCounts = {1109,  2357,  5087,   10273,  20753,
                                                        42043, 85229, 172933, 351061, 712697};

std::vector<std::vector<TokenId>> long_fields(const Outline& outline, TokenKind kind) {
  std::vector<std::vector<TokenId>> fields = free_fields(outline);
  std::erase_if(fields, [&](const std::vector<TokenId>& field) {
    return field.size() < kShortestAttack || outline.tokens[field.front()].kind != kind;
  });
  return fields;
}

}  // namespace

std::optional<std::string> with_one_bucket(const Outline& outline, Random& random) {
  ChangedInput input(outline);
  bool has_changed = false;
  const bool may_repeat = random.chance(0.7);
  for (const std::vector<TokenId>& field : long_fields(outline, TokenKind::integer)) {
    // The table that has the most keys in one bucket while most of the input is still to come.
    std::int64_t buckets = 0;
    std::int64_t keys = 0;
    for (const std::int64_t count : kBucketCounts) {
      const std::int64_t multiples = std::min(count, outline.tokens[field.front()].high / count);
      if (count > std::ssize(field) || multiples <= std::max(keys, count / 2)) continue;
      buckets = count;
      keys = multiples;
    }
    if (keys == 0) continue;
    has_changed = true;
    for (std::int64_t i = 0; i < std::ssize(field) && (may_repeat || i < keys); ++i) {
      input.set(field[static_cast<std::size_t>(i)], Wide{i % keys + 1} * buckets);
    }
  }
  return has_changed ? std::optional(input.render()) : std::nullopt;
}

std::optional<std::string> with_thue_morse(const Outline& outline, Random& random) {
  std::vector<std::vector<TokenId>> fields = long_fields(outline, TokenKind::character);
  if (fields.empty()) fields = long_fields(outline, TokenKind::integer);
  if (fields.empty()) return std::nullopt;
  ChangedInput input(outline);
  // Every second word is the complement of the one before, so that whole words collide too.
  const bool alternates = random.chance(0.7);
  std::size_t words = 0;
  for (const std::vector<TokenId>& field : fields) {
    const Token& first = outline.tokens[field.front()];
    const std::string& alphabet = outline.fields[first.field].alphabet;
    const Wide least = std::clamp<Wide>(1, first.low, std::max(first.low, first.high - 1));
    const std::array<Wide, 2> two = {alphabet.size() < 2 ? least : alphabet[0],
                                     alphabet.size() < 2 ? least + 1 : alphabet[1]};
    for (std::size_t i = 0, start = 0; i < field.size(); ++i) {
      if (i == 0 || outline.tokens[field[i]].word != outline.tokens[field[i - 1]].word) {
        start = i;
        words += alternates ? 1 : 0;
      }
      input.set(field[i], two.at((words + std::popcount(i - start)) % 2));
    }
  }
  // A single number may be the length of the parts that are hashed.
  for (const std::vector<TokenId>& field : free_fields(outline)) {
    const bool is_single =
        field.size() == 1 && outline.tokens[field.front()].kind == TokenKind::integer;
    if (is_single && random.chance(0.7)) input.set(field.front(), kShortestAttack);
  }
  return input.render();
}

}  // namespace refute
