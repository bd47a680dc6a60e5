// Words that are numbers with fixed text between them, such as `12:05` and `1999-12-31`, and
// squares such as `e4`.
#pragma once

#include <vector>

#include "gen/infer/example_stats.h"

namespace refute::inference {

// Empty unless all the column's words have the same text round their numbers.
std::vector<WordPart> find_word_parts(const Column& column);

// Empty unless each word is a letter and a digit, as the squares of a board are. A few words must
// also fit a chessboard.
std::vector<WordPart> find_square_parts(const Column& column);

}  // namespace refute::inference
