// The words that the terminal, JUnit and HTML reports share. All of them are printable.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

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
Headline failure_headline(const Counterexample& found, std::uint64_t seed);
Headline guess_headline(const Counterexample& guess);

// Whether inputs were generated, or only files judged.
bool has_searched(const Result& result);

// The result of a submission, compared with what its package expects.
std::string submission_status(const SubmissionResult& submission);

}  // namespace refute
