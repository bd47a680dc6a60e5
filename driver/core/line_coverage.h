#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "driver/core/trace.h"

namespace refute {

// Which lines of a program's source have run, over many traces.
class LineCoverage {
 public:
  void add(const Trace& trace) {
    const std::string_view lines = trace.lines();
    if (lines.size() > states_.size()) states_.resize(lines.size(), kLineWithoutCode);
    for (std::size_t line = 0; line < lines.size(); ++line)
      states_[line] = std::max(states_[line], lines[line]);
  }

  bool is_known() const { return !states_.empty(); }
  bool has_run(std::size_t line) const {
    return line < states_.size() && states_[line] == kLineRun;
  }

  // The numbers of the lines that are kLineRun, or kLineNotRun.
  std::vector<std::size_t> lines(char state) const {
    std::vector<std::size_t> numbers;
    for (std::size_t line = 0; line < states_.size(); ++line) {
      if (states_[line] == state) numbers.push_back(line);
    }
    return numbers;
  }

 private:
  std::string states_;
};

}  // namespace refute
