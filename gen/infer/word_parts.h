// Words that are numbers with fixed text between them, such as `12:05` and `1999-12-31`.
#pragma once

#include <vector>

#include "gen/infer/example_stats.h"

namespace refute::inference {

// Empty unless all the column's words have the same text round their numbers.
std::vector<WordPart> find_word_parts(const Column& column);

}  // namespace refute::inference
