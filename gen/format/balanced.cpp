#include "gen/format/balanced.h"

#include <array>

#include "gen/brackets.h"

namespace refute::format {

BracketLetters::BracketLetters(std::string_view alphabet) {
  for (const char letter : alphabet) {
    if (const std::size_t kind = kOpeningBrackets.find(letter); kind != std::string_view::npos) {
      if (alphabet.find(kClosingBrackets[kind]) != std::string_view::npos) opening += letter;
    } else if (kClosingBrackets.find(letter) == std::string_view::npos) {
      others += letter;
    }
  }
}

std::string draw_balanced(Random& random, const BracketLetters& letters, std::size_t length) {
  static constexpr std::array kChancesToOpen = {0.0, 0.2, 0.5, 0.5, 0.5, 0.7, 1.0};
  const double chance_to_open = random.pick(kChancesToOpen);
  std::size_t unopened = letters.others.empty() ? length / 2 : random.below(length / 2 + 1);
  OpenBrackets open;
  std::string word;
  while (word.size() < length) {
    const bool is_bracket = random.below(length - word.size()) < 2 * unopened + open.count();
    if (!is_bracket) {
      word += random.pick(letters.others);
    } else if (unopened > 0 && (open.count() == 0 || random.chance(chance_to_open))) {
      word += random.pick(letters.opening);
      --unopened;
    } else {
      word += open.next_closing();
    }
    open.add(word.back());
  }
  return word;
}

}  // namespace refute::format
