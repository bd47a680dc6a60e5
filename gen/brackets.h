// Words of brackets.
#pragma once

#include <string>
#include <string_view>

namespace refute {

inline constexpr std::string_view kOpeningBrackets = "([{<";
inline constexpr std::string_view kClosingBrackets = ")]}>";

// The brackets that are still open, as a word is read from the left.
class OpenBrackets {
 public:
  // False if the letter closes nothing, or the wrong kind. Other letters are passed over.
  bool add(char letter) {
    if (const std::size_t kind = kOpeningBrackets.find(letter); kind != std::string_view::npos) {
      awaited_ += kClosingBrackets[kind];
    } else if (kClosingBrackets.find(letter) != std::string_view::npos) {
      if (!awaited_.ends_with(letter)) return false;
      awaited_.pop_back();
    }
    return true;
  }

  std::size_t count() const { return awaited_.size(); }
  char next_closing() const { return awaited_.back(); }

 private:
  std::string awaited_;
};

inline bool is_balanced(std::string_view word) {
  OpenBrackets open;
  for (const char letter : word) {
    if (!open.add(letter)) return false;
  }
  return open.count() == 0;
}

}  // namespace refute
