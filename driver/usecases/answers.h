#pragma once

#include <memory>
#include <optional>
#include <string>

#include "driver/core/problem.h"

namespace refute {

// The reference's answers, for tests that are written to files.
class Answers {
 public:
  // Throws a usage Error if the problem has no reference, or is interactive.
  Answers(const Judging& judging, const std::stop_token& stop);

  // Throws Error if the reference fails. Nothing if it says that the input is invalid, unless it
  // says so of every input.
  std::optional<std::string> to(const std::string& input);

 private:
  Program reference_;
  std::unique_ptr<Runner> runner_;
  std::size_t invalid_in_a_row_ = 0;
};

}  // namespace refute
