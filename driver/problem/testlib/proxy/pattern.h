// testlib's patterns: repeated character sets, one after another, that may end in a group of
// alternatives. Matching is greedy and never goes back. Spaces count only when escaped.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace refute::proxy {

struct Piece {
  std::string alphabet;
  std::int64_t least = 1;
  std::int64_t most = 1;
};

class Pattern {
 public:
  explicit Pattern(std::string_view source) {
    while (!source.empty()) {
      if (std::size_t bar = find_outside_groups(source, '|'); bar != source.size()) {
        for (; bar != source.size(); bar = find_outside_groups(source, '|')) {
          endings.emplace_back(source.substr(0, bar));
          source.remove_prefix(bar + 1);
        }
        endings.emplace_back(source);
        return;
      }
      if (source[0] == '(' && find_outside_groups(source.substr(1), ')') + 2 == source.size()) {
        source = source.substr(1, source.size() - 2);
      } else if (!take(source, ' ')) {
        pieces.push_back({take_alphabet(source)});
        take_counts(source, pieces.back());
      }
    }
  }

  bool matches(std::string_view text) const {
    for (const Piece& piece : pieces) {
      const auto run = std::int64_t(std::min(text.find_first_not_of(piece.alphabet), text.size()));
      if (run < piece.least) return false;
      text.remove_prefix(std::size_t(std::min(run, piece.most)));
    }
    if (endings.empty()) return text.empty();
    return std::any_of(endings.begin(), endings.end(),
                       [&](const Pattern& ending) { return ending.matches(text); });
  }

  bool is_one_piece() const { return pieces.size() == 1 && endings.empty(); }

  std::vector<Piece> pieces;
  std::vector<Pattern> endings;

 private:
  static std::size_t find_outside_groups(std::string_view source, char wanted) {
    int depth = 0;
    for (std::size_t i = 0; i < source.size(); i += source[i] == '\\' ? 2 : 1) {
      if (source[i] == wanted && depth == 0) return i;
      depth += int(source[i] == '(') - int(source[i] == ')');
    }
    return source.size();
  }

  static bool take(std::string_view& rest, char wanted) {
    const bool is_there = !rest.empty() && rest[0] == wanted;
    if (is_there) rest.remove_prefix(1);
    return is_there;
  }

  static char take_character(std::string_view& rest) {
    if (rest.size() > 1) take(rest, '\\');
    const char c = rest[0];
    rest.remove_prefix(1);
    return c;
  }

  static std::string take_alphabet(std::string_view& rest) {
    if (!take(rest, '[')) return {take_character(rest)};
    const bool is_negated = take(rest, '^');
    std::string listed;
    while (!rest.empty() && !take(rest, ']')) {
      if (take(rest, ' ')) continue;
      const char first = take_character(rest);
      const bool is_range = rest.size() > 1 && rest[1] != ']' && take(rest, '-');
      const char last = is_range ? take_character(rest) : first;
      for (int c = first; c <= last; ++c) listed += char(c);
    }
    std::string alphabet;
    for (char c = ' '; c <= '~'; ++c) {
      if ((listed.find(c) == std::string::npos) == is_negated) alphabet += c;
    }
    return alphabet;
  }

  static void take_counts(std::string_view& rest, Piece& piece) {
    const bool is_star = take(rest, '*');
    if (is_star || take(rest, '?')) piece.least = 0;
    if (is_star || (piece.least == 1 && take(rest, '+'))) piece.most = INT32_MAX;
    if (piece.least != piece.most || !take(rest, '{')) return;
    const std::string counts(rest.substr(0, rest.find('}')));
    piece.least = std::atoll(counts.c_str());
    piece.most = std::atoll(counts.c_str() + (counts.find(',') + 1));  // npos + 1 is 0
    rest.remove_prefix(std::min(rest.size(), counts.size() + 1));
  }
};

}  // namespace refute::proxy
