// Makes a program's text safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace refute {

// Valid UTF-8 with no control character but "\n" and "\t". Other controls, invisible characters and
// bytes that are not UTF-8 are spelled out, as in \x1b, \r and \u200b.
std::string printable(std::string_view text);

// The same for one line, with tabs and line ends spelled out too.
std::string printable_line(std::string_view text);

// The terminal columns that printable text takes: two for a Hangul syllable. Colour codes take
// none.
std::size_t columns_of(std::string_view text);

// The longest start of printable text that fits in `columns`.
std::string_view first_columns(std::string_view text, std::size_t columns);

// `offset`, moved back to the start of the UTF-8 character that it falls in.
std::size_t character_start(std::string_view text, std::size_t offset);

}  // namespace refute
