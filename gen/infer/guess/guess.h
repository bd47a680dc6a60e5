// Guesses formats from a few samples, when there is no generator and no validator.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gen/infer/guess/reading.h"
#include "gen/infer/probe/probe.h"

namespace refute {

namespace inference {
class DraftWidener;
class Prober;
}  // namespace inference

// What a right program can tell about its inputs.
struct ReferenceEvidence {
  // Whether it takes an input without complaint. This chooses between layouts, and keeps each range
  // where the program still works. It is asked a few hundred times.
  AcceptsInputs runs_cleanly;
  // If it is given, it finds a less simple layout when the program reads the simplest one wrongly.
  ReadsInput reads;
  std::vector<std::int64_t> constants;  // of its source
  std::string tested_letters;           // that its source compares with, and never stores
  // If it is given, sizes at which the program is slow come only in the last format. Otherwise
  // large inputs would use up the time of the formats with wider values and fewer rules.
  std::function<bool(std::string_view input)> ends_quickly;
};

// Makes different formats that every sample satisfies. The first keeps to the samples' ranges, and
// each later one allows more. The reference is asked about a format only when that one is wanted.
class FormatGuesser {
 public:
  FormatGuesser(std::vector<std::string> samples, ReferenceEvidence reference);
  FormatGuesser(const FormatGuesser&) = delete;
  FormatGuesser& operator=(const FormatGuesser&) = delete;
  ~FormatGuesser();

  // Nothing after the boldest format, or if no layout fits.
  std::optional<std::string> next();
  // No more formats than this will follow.
  std::size_t most_left() const;

 private:
  void learn_from_reference();
  bool is_slow_at(std::int64_t size) const;

  const std::vector<std::string> samples_;
  const ReferenceEvidence reference_;
  std::unique_ptr<inference::Prober> prober_;
  std::unique_ptr<inference::DraftWidener> widener_;  // null if no layout fits
  std::size_t levels_used_ = 0;
  std::int64_t largest_size_ = 0;  // that was tried so far
  bool has_slow_sizes_ = false;    // Larger ones wait for the last format.
  std::string latest_;
};

}  // namespace refute
