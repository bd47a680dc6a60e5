#include "driver/report/markup.h"

#include <array>

#include "driver/report/printable.h"

namespace refute {

std::string markup_text(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array kEntities = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char c : printable(text)) {
    if (const std::size_t special = kSpecial.find(c); special != std::string_view::npos) {
      escaped += kEntities.at(special);
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace refute
