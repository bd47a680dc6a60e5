// An example as lines of words.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace refute::inference {

struct Word {
  std::string_view text;
  std::optional<std::int64_t> number;
  bool follows_blank_line = false;
};

using Line = std::span<const Word>;
using Lines = std::span<const Line>;

// Blank lines are left out, and noted in the next word. The text must outlive it.
class SplitText {
 public:
  explicit SplitText(std::string_view text);
  SplitText(SplitText&&) = default;  // a copy would point into the original

  Lines lines() const { return lines_; }

 private:
  std::vector<Word> words_;
  std::vector<Line> lines_;
};

}  // namespace refute::inference
