// Text that a person sees differently from a program. refute names it, and never converts it.
#pragma once

#include <optional>
#include <string_view>

#include "solvers/input_error.h"

namespace refute {

// "UTF-16" or "UTF-32" if the text starts with that byte order mark, and otherwise empty.
std::string_view wide_encoding_of(std::string_view text);

bool is_utf8(std::string_view text);

// Lines that end with CR alone.
std::optional<InputError> line_end_mistake(std::string_view text);

// That, a wide encoding, or a sign that only looks like a space or a minus, on a line of numbers.
std::optional<InputError> encoding_mistake(std::string_view text);

// The first sign that is neither a blank nor printable ASCII. No format allows it in a word.
std::optional<InputError> sign_beyond_formats(std::string_view text);

}  // namespace refute
