// A name that is listed once and then used must stay the same in all its places.
#include <map>

#include "gen/shrink/passes.h"

namespace refute::shrinking {
namespace {

// For each letter of each word that comes several times, its token in every copy.
std::vector<Group> letters_of_equal_words(const IndexedOutline& indexed) {
  const std::vector<Token>& tokens = indexed.outline.tokens;
  std::map<std::string, Group> starts;
  for (TokenId start = 0, end = 0; start < tokens.size(); start = end) {
    std::string word = tokens[start].text;
    for (end = start + 1;
         end < tokens.size() && tokens[start].kind == TokenKind::character &&
         tokens[end].kind == TokenKind::character && tokens[end].word == tokens[start].word;
         ++end)
      word += tokens[end].text;
    if (tokens[start].kind == TokenKind::character) starts[word].push_back(start);
  }
  std::vector<Group> letters;
  for (auto& [word, copies] : starts) {
    for (std::size_t i = 0; i < word.size() && copies.size() > 1; ++i) {
      letters.push_back(copies);
      for (TokenId& letter : copies) ++letter;
    }
  }
  std::ranges::sort(letters);
  return letters;
}

}  // namespace

// It stops at words whose length is given by a number, because other passes delete such slices.
Moves shorten_equal_words(const IndexedOutline& indexed) {
  std::vector<Group> letters = letters_of_equal_words(indexed);
  std::map<TokenId, SliceId> own_slices;
  for (std::size_t axis = 0; axis < indexed.axes.size() && !letters.empty(); ++axis) {
    const Axis& marked = indexed.outline.axes[axis];
    for (std::size_t slice = 0; slice < marked.slices.size() && marked.counts.empty(); ++slice) {
      if (marked.slices[slice].size() == 1) own_slices[marked.slices[slice][0]] = {axis, slice};
    }
  }
  const std::size_t count = letters.size();
  return {count,
          [&indexed, letters = std::move(letters),
           own_slices = std::move(own_slices)](std::size_t number) -> std::optional<OutlineEdit> {
            const auto has_slice = [&](TokenId letter) { return own_slices.contains(letter); };
            if (!std::ranges::all_of(letters[number], has_slice)) return std::nullopt;
            OutlineEdit edit(indexed);
            for (const TokenId letter : letters[number]) edit.remove(own_slices.at(letter));
            return edit;
          }};
}

// Tries the first few letters of the alphabet, because other words may have taken the first.
Moves lower_equal_words(const IndexedOutline& indexed) {
  constexpr std::size_t kLettersTried = 6;
  std::vector<Group> letters = letters_of_equal_words(indexed);
  const std::size_t count = letters.size() * kLettersTried;
  return {
      count,
      [&indexed, letters = std::move(letters)](std::size_t number) -> std::optional<OutlineEdit> {
        const Group& copies = letters[number / kLettersTried];
        const auto simpler = static_cast<Value>(number % kLettersTried);
        if (simpler >= indexed.slots[copies.front()].value) return std::nullopt;
        OutlineEdit edit(indexed);
        for (const TokenId letter : copies) edit.set(letter, simpler);
        return edit;
      }};
}

}  // namespace refute::shrinking
