#pragma once

#include <cstddef>
#include <string>

namespace refute {

enum class CompareMode {
  tokens,
  lines,
  exact,
  unordered_tokens,
  unordered_lines,
  testcase_ac,  // --compare cannot name it, so it stays last.
};

struct Comparison {
  CompareMode mode = CompareMode::tokens;
  bool ignore_case = false;
  // Two reals match if they are within either tolerance. Two integers must be equal.
  double absolute_tolerance = 0;
  double relative_tolerance = 0;
  bool integers_are_reals = false;  // as in ICPC's default validator, once a tolerance is set
};

// A stretch of one output; empty at its end.
struct Span {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::size_t line = 1;
  std::size_t column = 1;
};

// Where two outputs first differ.
struct Difference {
  Span expected;
  Span actual;
};

}  // namespace refute
