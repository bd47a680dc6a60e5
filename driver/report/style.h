// What a terminal can show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace refute {

enum class Colour { plain, bold, faint, red, green, yellow, cyan };

struct Style {
  bool colour = false;
  std::size_t width = 80;
  std::size_t height = 0;  // 0 where nothing scrolls out of view, as in a file

  std::string paint(Colour text_colour, std::string_view text) const;
};

// Colour only on a terminal, and not under NO_COLOR; 80 columns for anything but a terminal.
Style style_of(int descriptor);

bool takes_escape_codes(int descriptor);

}  // namespace refute
