// What one run of an instrumented program did.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/trace_format.h"

namespace refute {

// It is empty if the program is not instrumented, or did not reach its normal exit.
class Trace {
 public:
  // Takes the trace off the end of a program's standard error, if there is one.
  static Trace take_from(std::string& errors) {
    Trace trace;
    TraceFooter footer{};
    if (errors.size() < sizeof footer) return trace;
    const std::size_t end = errors.size() - sizeof footer;
    std::memcpy(&footer, errors.data() + end, sizeof footer);
    const std::size_t size =
        std::size_t{footer.lines} + footer.blocks + footer.comparisons * sizeof(TracedComparison);
    if (footer.mark != kTraceMark || size > end) return trace;
    trace.bytes_ = errors.substr(end - size, size);
    trace.line_count_ = footer.lines;
    trace.block_count_ = footer.blocks;
    errors.resize(end - size);
    return trace;
  }

  bool empty() const { return bytes_.empty(); }

  // For each line number: kLineWithoutCode, kLineNotRun or kLineRun.
  std::string_view lines() const { return std::string_view(bytes_).substr(0, line_count_); }
  // For each basic block, the count_bucket of how often it ran.
  std::string_view blocks() const {
    return std::string_view(bytes_).substr(line_count_, block_count_);
  }

  std::vector<TracedComparison> comparisons() const {
    const std::string_view bytes = std::string_view(bytes_).substr(line_count_ + block_count_);
    std::vector<TracedComparison> all(bytes.size() / sizeof(TracedComparison));
    if (!all.empty()) std::memcpy(all.data(), bytes.data(), bytes.size());
    return all;
  }

 private:
  std::string bytes_;
  std::uint32_t line_count_ = 0;
  std::uint32_t block_count_ = 0;
};

}  // namespace refute
