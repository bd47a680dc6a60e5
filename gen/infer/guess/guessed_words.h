// Guesses from a few samples which other words a field may hold.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "gen/infer/draft/draft.h"

namespace refute::inference {

// Words such as `<=` or `XL` are names, and words such as `1+2` have a grammar. Other words of the
// same letters are seldom allowed. So are those of a sentence, which has several keywords.
enum class WordKind { free, name, formula };

std::set<std::string> seen_in(const Domain& domain);

bool has_sentences(Draft& draft);
WordKind kind_of_words(const Domain& domain, bool has_sentences);

// Completes `a-z`, `A-Z` and `0-9`, if the word has enough of them. If `is_bold`, fewer are enough.
void fill_alphabet(Domain& word, bool is_bold);

// A program that compares a word with `A`, `F` and `I` expects all three, even if no sample has
// `I`.
void add_tested_letters(Draft& draft, std::string_view tested_letters,
                        std::span<const std::string> samples);

}  // namespace refute::inference
