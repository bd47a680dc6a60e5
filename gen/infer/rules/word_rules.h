// Rules on the letters of each single word. Columns must have their names.
#pragma once

#include "gen/infer/columns/example_stats.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// `first k letters`, if an earlier number often named the highest letter, and never a lower one.
Clauses first_letters(const ExampleStats& stats, const Column& column, const Table& table);

// `distinct letters`. One long word can show it.
Clauses distinct_letters(const Column& column);

// Such as `s[1] != "0"` and `s[|s|] != "-"`.
Clauses letters_never_at_ends(const Column& column);

// That the words of a list have one length, which the input does not state.
Clauses equal_lengths(const Column& column, const Table& table);

// Such as `count "@" in s = 1`, for a word on a line that repeats.
Clauses letter_counts_of_each_word(const ExampleStats& stats, const Column& column);

}  // namespace refute::inference
