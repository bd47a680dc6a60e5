#include "driver/report/progress_line.h"

#include <string>
#include <tuple>

#include "driver/report/printable.h"
#include "driver/report/style.h"

namespace refute {

ProgressLine::ProgressLine(int descriptor)
    : descriptor_(descriptor), enabled_(takes_escape_codes(descriptor)) {}

void ProgressLine::show(std::string_view text) {
  if (!enabled_) return;
  // The line must not wrap, or the next one could not overwrite it.
  draw(first_columns(printable_line(text), style_of(descriptor_).width - 1));
}

void ProgressLine::clear() { draw(""); }

void ProgressLine::draw(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (text.empty() && !visible_) return;
  visible_ = !text.empty();
  const std::string line = "\r" + std::string(text) + "\x1b[K";
  std::ignore = write(descriptor_, line.data(), line.size());
}

}  // namespace refute
