#include "gen/infer/guess/guessed_words.h"

#include <algorithm>
#include <cctype>

#include "gen/text.h"

namespace refute::inference {
namespace {

using format::Type;

// Each letter on a map has a meaning of its own, as its signs do.
bool is_map(const Domain& domain) {
  return !domain.limit.empty() && (domain.letters.contains('#') || domain.letters.contains('.'));
}

bool is_keyword(const Domain* domain) {
  return domain->type == Type::word && domain->range.high > 1 && domain->cells.size() >= 3 &&
         seen_in(*domain).size() == 1;
}

// One sign that may stand anywhere, as in `1??` or `7--2`, is just another letter.
bool has_grammar(const Domain& domain) {
  const auto is_sign = [](unsigned char c) { return std::ispunct(c) != 0; };
  const auto ends_in_sign = [&](std::string_view word) { return is_sign(word.back()); };
  const auto has_sign_twice = [&](std::string_view word) {
    const auto are_signs = [&](char a, char b) { return is_sign(a) && is_sign(b); };
    return std::ranges::adjacent_find(word, are_signs) != word.end();
  };
  const std::ptrdiff_t signs = std::ranges::count_if(domain.letters, is_sign);
  const std::ptrdiff_t endings = std::ranges::count_if(domain.cells, ends_in_sign);
  const bool is_placed_freely = (endings > 0 && endings < std::ssize(domain.cells)) ||
                                std::ranges::any_of(domain.cells, has_sign_twice);
  return std::ranges::any_of(domain.letters, is_digit) &&
         (signs > 1 || (signs == 1 && !is_placed_freely));
}

}  // namespace

std::set<std::string> seen_in(const Domain& domain) {
  return {domain.cells.begin(), domain.cells.end()};
}

bool has_sentences(Draft& draft) { return std::ranges::count_if(draft.domains(), is_keyword) > 1; }

WordKind kind_of_words(const Domain& domain, bool has_sentences) {
  if (domain.type != Type::word || !domain.limit.empty() || domain.range.high == 1 ||
      domain.letters.contains('"'))
    return WordKind::free;
  if (has_sentences && is_keyword(&domain)) return WordKind::formula;
  if (has_sentences && seen_in(domain).size() < domain.cells.size()) return WordKind::name;
  if (has_grammar(domain)) return WordKind::formula;
  const bool are_short = domain.range.high <= 4 && domain.range.low < domain.range.high;
  return are_short && !domain.counted_by.empty() ? WordKind::name : WordKind::free;
}

// Lower-case letters are usually free, but a few capitals or digits have meanings, as in `LRUD`.
void fill_alphabet(Domain& word, bool is_bold) {
  if (word.type != Type::word || word.is_part || is_map(word)) return;
  std::set<char>& letters = word.letters;
  const auto seen = [&](char first, char last) {
    return std::distance(letters.lower_bound(first), letters.upper_bound(last));
  };
  const auto fill = [&](char first, char last) {
    for (char letter = first; letter <= last; ++letter) letters.insert(letter);
  };
  const auto is_free = [&](char first, char last, std::ptrdiff_t many) {
    return seen(first, last) >= many || (is_bold && seen(first, first + 2) == 3);
  };
  if (is_free('a', 'z', 5) || (is_bold && seen('a', 'b') == 2)) fill('a', 'z');
  if (is_free('A', 'Z', seen('a', 'z') == 26 ? 2 : 8)) fill('A', 'Z');
  if (is_free('0', '9', 5)) fill('0', '9');
}

void add_tested_letters(Draft& draft, std::string_view tested_letters,
                        std::span<const std::string> samples) {
  const auto is_tested = [&](char letter) {
    return tested_letters.find(letter) != std::string_view::npos;
  };
  Domain* chosen = nullptr;
  std::ptrdiff_t most_tested = 0;
  for (Domain* word : draft.domains()) {
    const std::ptrdiff_t tested = std::ranges::count_if(word->letters, is_tested);
    // In free text, most letters are never tested for.
    const bool has_meanings = 2 * tested >= std::ssize(word->letters);
    if (word->type != Type::word || word->is_part || !has_meanings || tested <= most_tested)
      continue;
    chosen = word;
    most_tested = tested;
  }
  if (chosen == nullptr) return;
  for (const char letter : tested_letters) {
    const auto has_it = [&](const std::string& sample) {
      return sample.find(letter) != std::string::npos;
    };
    if (std::ranges::none_of(samples, has_it)) chosen->letters.insert(letter);
  }
}

}  // namespace refute::inference
