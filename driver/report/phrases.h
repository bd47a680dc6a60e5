// The words that the terminal, JUnit and HTML reports share. All of them are printable.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/result.h"

namespace refute {

// Such as "1 case" and "1,520 cases".
std::string counted(std::uint64_t count, std::string_view noun);

std::string in_seconds(double seconds);

// Such as "Wrong answer" and " on case 37 (seed 7)".
struct Headline {
  std::string verdict;
  std::string detail;
};

// Empty for a run that ended in an error.
Headline headline_of(const Result& result);
// The same, but an error has a headline too.
Headline summary_of(const Result& result);
Headline failure_headline(const Counterexample& found, std::uint64_t seed);
Headline guess_headline(const Counterexample& guess);

// The solutions that did the same with an input, under a title such as "a.cpp, b.py (WA)".
struct OutputGroup {
  std::string title;
  std::string_view output;  // not printable yet
  Verdict verdict = Verdict::ok;
};
std::vector<OutputGroup> output_groups(const std::vector<SolutionOutput>& outputs);

// Whether inputs were generated, or only files judged.
bool has_searched(const Result& result);

// The result of a submission, compared with what its package expects.
std::string submission_status(const SubmissionResult& submission);

}  // namespace refute
