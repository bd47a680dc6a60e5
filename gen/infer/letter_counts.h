// How often and where a letter or a small number comes. Columns must have their names.
#pragma once

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

// Such as `count "S" in row = 1`.
Clauses letter_counts(const ExampleStats& stats, const Column& column, const Table& table);

// The same, where each word of a repeat is a test of its own.
Clauses letter_counts_of_each_word(const ExampleStats& stats, const Column& column);

// `s[1] != "0"`, for numbers that are read as words.
Clauses no_leading_zero(const Column& column);

}  // namespace refute::inference
