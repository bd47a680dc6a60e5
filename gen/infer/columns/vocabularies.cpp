#include "gen/infer/columns/vocabularies.h"

#include <algorithm>
#include <cctype>

#include "gen/text.h"

namespace refute::inference {
namespace {

constexpr std::string_view kVocabularies[] = {
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "monday tuesday wednesday thursday friday saturday sunday",
    "mon tue wed thu fri sat sun",
    "north south east west",
    "rock paper scissors",
    "yes no",
    "true false",
    "am pm",
};

// The words of `list`, with their first `capitals` letters in upper case.
std::vector<std::string> words_of(std::string_view list, std::size_t capitals) {
  std::vector<std::string> words;
  while (!list.empty()) {
    std::string& word = words.emplace_back(take_word(list));
    for (std::size_t i = 0; i < std::min(capitals, word.size()); ++i)
      word[i] = static_cast<char>(std::toupper(word[i]));
  }
  return words;
}

}  // namespace

std::vector<std::string> vocabulary_of(const std::set<std::string_view>& words) {
  for (const std::string_view list : kVocabularies) {
    for (const std::size_t capitals : {std::size_t{0}, std::size_t{1}, list.size()}) {
      const std::vector<std::string> all = words_of(list, capitals);
      const auto is_member = [&](std::string_view word) {
        return std::ranges::find(all, word) != all.end();
      };
      if (!words.empty() && std::ranges::all_of(words, is_member)) return all;
    }
  }
  return {};
}

}  // namespace refute::inference
