// An input with its structure marked. Code that knows a format builds the Outline. The shrinker and
// the drawings see an input only through it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

using TokenId = std::uint32_t;  // a position in Outline::tokens

enum class TokenKind : std::uint8_t {
  integer,    // fits in 64 bits
  character,  // one character of a word
  other,      // a big integer, a real, or a word that is not taken apart
  fixed,      // never changed, but deleted with its slice: a tag or a sentinel
  line_end,   // "\n"; a token so that a slice can hold whole lines and an empty line can stay
};

// What tokens of one role have in common, such as all elements of one array in all tests.
struct Field {
  std::string name;
  std::string alphabet;  // for characters, simplest first
  // The problem's own limits, where they are known.
  std::optional<std::int64_t> lowest;
  std::optional<std::int64_t> highest;
};

struct Token {
  std::string text;
  TokenKind kind = TokenKind::other;
  std::uint32_t field = 0;  // a position in Outline::fields
  std::uint32_t word = 0;   // neighbouring characters of one word print with no space between
  // An integer's range, given the values before it.
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();
};

// A token whose value names a slice of an axis. When that slice is deleted, the token's record is
// deleted too. The record is the smallest slice of any other axis that holds the token.
struct Index {
  TokenId token = 0;
  std::int64_t base = 1;  // the value that names slice 0
};

enum class AxisKind : std::uint8_t {
  list,
  tests,       // slices are whole, independent tests
  rows,        // of a grid; `partner` is its columns
  columns,     // `partner` is its rows
  square,      // slice k is row k and column k
  vertices,    // slices may be empty; `partner` is the edges
  edges,       // `partner` is the vertices
  tree_edges,  // has no count of its own: an edge is contracted when a vertex of `partner` goes
};

// One dimension of the input. Everything that one count controls is one axis: slice k of `n` holds
// a[k], b[k] and character k of a string of length n.
struct Axis {
  AxisKind kind = AxisKind::list;
  std::vector<TokenId> counts;  // lowered for each deleted slice; none for a sentinel or EOF
  std::size_t min_size = 0;
  std::vector<std::vector<TokenId>> slices;  // each in ascending order
  std::vector<Index> indexes;
  std::optional<std::size_t> partner;  // a position in Outline::axes
};

struct Outline {
  std::vector<Token> tokens;
  std::vector<Field> fields;
  std::vector<Axis> axes;
};

// Marks an input's structure, or gives nothing when the input does not have that structure.
using Outliner = std::function<std::optional<Outline>(std::string_view input)>;

inline bool has_space_between(const Token& left, const Token& right) {
  if (left.kind == TokenKind::line_end || right.kind == TokenKind::line_end) return false;
  return left.kind != TokenKind::character || right.kind != TokenKind::character ||
         left.word != right.word;
}

// The input, with single spaces between the tokens of a line.
std::string render(const Outline& outline);

}  // namespace refute
