#include "gen/normalize.h"

#include "gen/text.h"

namespace refute {

std::string normalize(std::string_view text, Cleaning level) {
  std::string clean;
  text = without_bom(text);
  if (level != Cleaning::encoding) text = trim_end(text);
  clean.reserve(text.size() + 1);
  while (!text.empty()) {
    const bool has_line_end = text.find('\n') != std::string_view::npos;
    std::string_view line = take_line(text);
    if (level == Cleaning::encoding) {
      if (has_line_end && line.ends_with('\r')) line.remove_suffix(1);
      clean.append(line).append(has_line_end ? "\n" : "");
    } else if (level == Cleaning::line_ends) {
      clean.append(trim_end(line)) += '\n';
    } else if (!trim_end(line).empty()) {
      clean.append(with_single_spaces(line)) += '\n';
    }
  }
  return clean;
}

}  // namespace refute
