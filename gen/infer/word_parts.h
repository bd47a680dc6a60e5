// Words that are numbers with fixed text between them, such as `12:05` and `1999-12-31`, squares
// such as `e4`, and words with a mark at their end, such as `120R`.
#pragma once

#include <vector>

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

// Empty unless all the column's words have the same text round their numbers.
std::vector<WordPart> find_word_parts(const Column& column);

// Empty unless each word is a letter and a digit, as the squares of a board are. A few words must
// also fit a chessboard.
std::vector<WordPart> find_square_parts(const Column& column);

// Empty unless, in many words, the last letter is one that comes nowhere else. A special first
// letter is left alone: such words are often names, and rules cannot look up a word that has parts.
std::vector<WordPart> find_marked_parts(const Column& column);

// The rule for the length of a month, if two of the parts are a month and its day in many words.
// `names` are those of the parts.
Clauses days_in_month(const Column& column, const Clauses& names);

}  // namespace refute::inference
