// Words that all follow one pattern, such as `12:05`, `e4`, `A<B` and `Anna`.
#pragma once

#include <span>
#include <vector>

#include "gen/infer/columns/example_stats.h"

namespace refute::inference {

using Runs = std::vector<std::string_view>;

// Into digits, small letters, capitals and signs. It gives only the first dozen runs.
Runs split_into_runs(std::string_view word);

// Empty unless all the column's words have the same kinds of runs in the same order. A run that
// never changes is the text between two parts.
std::vector<WordPart> find_word_parts(const Column& column);

// Such as `12:05` and `1999-12-31`. One or two words can show that.
bool are_separated_numbers(std::span<const WordPart> parts);
// A few times of day do not show that an hour has 60 minutes.
void widen_clock(std::span<WordPart> parts, std::size_t words);

// Empty unless each word is a letter and a digit, as the squares of a board are. A few words must
// also fit a chessboard.
std::vector<WordPart> find_square_parts(const Column& column);

// Empty unless each word is a number with a sign, such as `+3` and `-1`.
std::vector<WordPart> find_signed_number(const Column& column);

// Empty unless, in many words, the last letter is one that comes nowhere else.
std::vector<WordPart> find_marked_parts(const Column& column);

// One part, if the words are short numbers with leading zeros, such as `07`.
std::vector<WordPart> find_padded_number(const Column& column);

// A part for each letter, if each place has letters of its own, as in `ENTP` and `ISFJ`.
std::vector<WordPart> find_letters_by_place(const Column& column);

}  // namespace refute::inference
