#pragma once

#include <unistd.h>

#include <mutex>
#include <string_view>

namespace refute {

// One line that is redrawn in place. It prints nothing unless the descriptor is a terminal. Safe to
// call from several threads.
class ProgressLine {
 public:
  explicit ProgressLine(int descriptor = STDERR_FILENO);
  ~ProgressLine() { clear(); }

  void show(std::string_view text);
  void clear();

 private:
  void draw(std::string_view text);

  int descriptor_;
  bool enabled_;
  std::mutex mutex_;
  bool visible_ = false;
};

}  // namespace refute
