#include "gen/mutate/draw_bias.h"

#include <array>
#include <cmath>

#include "gen/mutate/special_values.h"

namespace refute {
namespace {

constexpr std::int64_t kLargestWishedSize = 3000;

void add_if_it_fits(ValueList& pool, Wide value) {
  if (value >= INT64_MIN && value <= INT64_MAX) pool.push_back(static_cast<std::int64_t>(value));
}

// Numbers such as 7, 77 and 777. Written with no space between them, different lists look the same.
ValueList draw_repeated_digits(Random& random) {
  const std::int64_t digit = random.between(1, 9);
  ValueList pool = {digit, 11 * digit};
  if (random.chance(0.3)) pool.push_back(111 * digit);
  return pool;
}

// A few numbers, and then numbers that are made of those.
ValueList draw_pool(Random& random, const ObservedRange& field, const Dictionary& dictionary) {
  const std::int64_t most = std::max<std::int64_t>({field.most, -(field.least + 1), 1});
  const auto constant = [&] {
    return dictionary.numbers.empty() ? special_value(random, most)
                                      : random.pick(dictionary.numbers);
  };
  if (random.chance(0.05)) return draw_repeated_digits(random);
  ValueList pool;
  const std::uint64_t way = random.below(4);
  const std::int64_t size = any_magnitude(random, most);
  for (int i = random.between(1, way == 0 ? 8 : 4); i > 0; --i) {
    pool.push_back(way == 0   ? special_value(random, most)
                   : way == 1 ? constant()
                              : random.between<std::int64_t>(0, way == 2 ? size : most / 3));
    if (field.least < 0 && random.chance(0.4)) pool.back() = -pool.back();
  }
  const Wide step = constant();
  for (int i = way == 0 ? 0 : random.between(0, 5); i > 0; --i) {
    const Wide a = random.pick(pool);
    const Wide b = random.pick(pool);
    const Wide c = random.pick(pool);
    const std::array<Wide, 10> made = {
        a + 1, a - 1,     a + step, a + step, a + step + random.between(-1, 1),
        a + b, a + b + c, a * b,    2 * a,    a ^ b};
    add_if_it_fits(pool, random.pick(made));
  }
  return pool;
}

// A block size or a threshold in the source needs an input just around that size, and positions at
// the ends of its blocks.
void wish_for_blocks(Random& random, const Dictionary& dictionary, Bias& bias) {
  const bool is_constant = !dictionary.numbers.empty() && random.chance(0.7);
  const std::int64_t block =
      is_constant ? random.pick(dictionary.numbers) : std::int64_t{1} << random.between(3, 10);
  // Large inputs cost more, so they are wished for less often.
  if (block < 4 || block > kLargestWishedSize || !random.chance(3 / std::sqrt(block))) return;
  ValueList ends;
  for (std::int64_t end = block, last = block * random.between(1, 3); end <= last; end += block) {
    ends.insert(ends.end(), {end - 1, end, end + 1});
  }
  bias.sizes.assign(ends.end() - 3, ends.end());
  if (random.chance(0.3)) return;
  bias.pool = std::move(ends);
  bias.pool.push_back(1);
}

std::bitset<128> ban_letters(Random& random, std::string_view letters,
                             const Dictionary& dictionary) {
  std::bitset<128> allowed;
  if (random.chance(0.5)) {
    const double share = 0.2 + 0.6 * random.fraction();
    for (const char letter : letters) allowed[letter & 127] = random.chance(share);
    return ~allowed;
  }
  for (int i = random.between(1, 3); i > 0; --i) allowed.set(random.pick(letters) & 127);
  for (int i = dictionary.words.empty() ? 0 : random.between(0, 3); i > 0; --i) {
    for (const char letter : random.pick(dictionary.words)) allowed.set(letter & 127);
  }
  return ~allowed;
}

}  // namespace

Bias draw_bias(Random& random, const FieldRanges& limits, std::string_view letters,
               const Dictionary& dictionary) {
  Bias bias;
  bias.pool_share = random.pick(std::array{0.3, 0.7, 1.0, 1.0});
  if (!letters.empty() && random.chance(0.8))
    bias.banned_letters = ban_letters(random, letters, dictionary);
  if (limits.empty()) return bias;
  const auto widest = [&] {
    const ObservedRange& one = random.pick(limits);
    const ObservedRange& other = random.pick(limits);
    return one.most > other.most ? one : other;
  };
  if (random.chance(0.5)) {
    bias.spread =
        any_magnitude(random, random.chance(0.6) ? 30 : std::max<std::int64_t>(widest().most, 1));
  } else {
    bias.pool = draw_pool(random, widest(), dictionary);
  }
  if (random.chance(0.15)) wish_for_blocks(random, dictionary, bias);
  if (!bias.pool.empty()) bias.spread.reset();
  return bias;
}

}  // namespace refute
