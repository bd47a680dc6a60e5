// Measures how much of an input a program reads, in any language.
#pragma once

#include <optional>
#include <string_view>

#include "driver/core/runner.h"

namespace refute {

// So many words follow the input, for a program that reads too far.
constexpr int kSpareWords = 4;

struct PiecewiseRun {
  Outcome outcome;
  // It counts the spare words and the input's last word, so it is at most `kSpareWords + 1`.
  // A program that reads everything at once leaves none.
  int unread_words = 0;
};

// Nothing if the input is too large, or the system has no such pipes.
std::optional<PiecewiseRun> run_piecewise(Runner& runner, std::string_view input,
                                          const Limits& limits);

}  // namespace refute
