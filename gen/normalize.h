// Cleans text as people save or paste it.
#pragma once

#include <string>
#include <string_view>

namespace refute {

// Each level includes the ones before it.
enum class Cleaning {
  encoding,   // no byte order mark, and "\n" for "\r\n"
  line_ends,  // no blanks at the end of a line, and one "\n" after the last line that has text
  gaps,       // one space between words, and no blank lines
};

std::string normalize(std::string_view text, Cleaning level);

}  // namespace refute
