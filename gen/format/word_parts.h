// Words that are made of parts, as in `h in 0..23 & ":" & m in 0..59`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gen/format/model.h"

namespace refute::format {

// Marks the steps as the parts of one word. Throws FormatError if it cannot be read in just one
// way.
void join_parts(const Model& model, std::span<Step> parts);

// Every letter that a value's text may hold.
std::string letters_in(const Variable& variable, Interval range);

// The start of `word` that belongs to the variable. `bounds` are those of its number.
std::string_view leading_part(const Variable& variable, Interval bounds, std::string_view word);

}  // namespace refute::format
