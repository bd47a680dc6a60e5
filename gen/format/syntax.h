// The text of a format as a tree, before any name in it has a meaning.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/input_error.h"

namespace refute::format {

constexpr std::size_t kMaxNesting = 32;

enum class Part {
  // Lines
  block,       // the lines of a file, or those under a heading
  line,        // clauses
  repeat,      // [amount] [until_end | quoted] (name | one_of | diagonal | border | cell)... block
  choice,      // block
  blank_line,  //
  until_end,   //
  one_of,      //
  diagonal,    // quoted | number
  border,      // quoted | number
  cell,        // (quoted | number) expression expression
  // Clauses, with name (a property), number and quoted (fixed words)
  value,          // name (index | word | set | range)
  joined,         // (value | quoted)...
  array,          // amount (value | joined | quoted | line)
  key,            // expression...
  except,         // number
  letters,        // `distinct letters`
  first_letters,  // expression: `first k letters`
  tree,           // expression [base]
  graph,          // expression expression [base]
  path,           // (expression | all) (expression | all)
  all,            //
  max_degree,     // expression
  sum,            // expression sign expression
  count,          // (quoted | number) name sign expression
  condition,      // expression (sign (expression | quoted))...
  // What a value may be
  index,     // expression [base]
  word,      // alphabet [amount]
  set,       // (quoted | number)...
  range,     // expression expression [number [digits]]
  amount,    // expression [expression]
  alphabet,  //
  base,      //
  digits,    //
  quoted,    //
  // Arithmetic
  expression,   // operand (sign operand)..., to be worked out from the left
  negation,     // operand
  call,         // name expression...
  summary,      // name (name | length | quoted | number)
  value_count,  // name name: `(count x in a)`
  subscript,    // name expression...: `a[i]`
  length,       // expression: the length of a word, or an absolute value
  name,         //
  number,       //
  sign,         //
};

struct Place {
  std::size_t line = 0;
  std::size_t column = 0;
};

struct Syntax {
  Part part = Part::block;
  Place place;
  std::string_view text;
  std::vector<Syntax> children;

  const Syntax& operator[](std::size_t child) const { return children[child]; }
  std::size_t size() const { return children.size(); }
};

// This is thrown only inside this folder. Format returns it as a value.
struct FormatError {
  InputError error;
};

[[noreturn]] inline void refuse(Place place, std::string message) {
  throw FormatError{{place.line, place.column, std::move(message)}};
}

// Quotes a user's text for a message, and shortens it if it is long.
inline std::string cite(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return "`" + std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "...`" : "`");
}

// A block, whose views point into `text`. Throws FormatError.
Syntax parse_syntax(std::string_view text);

}  // namespace refute::format
