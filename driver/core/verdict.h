#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/comparison.h"

namespace refute {

enum class Verdict {
  ok,
  wrong_answer,
  runtime_error,
  time_limit,
  memory_limit,
  output_limit,
  undefined,
  differ,  // Several solutions give different outputs, and nothing says which is right.
  flaky,
  skipped,  // the reference could not answer in time
  invalid,  // the input breaks a rule
};

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames = {"OK", "WA",     "RE",    "TLE",     "MLE",    "OLE",
                                 "UB", "DIFFER", "FLAKY", "SKIPPED", "INVALID"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

constexpr bool is_failure(Verdict verdict) {
  return verdict >= Verdict::wrong_answer && verdict <= Verdict::flaky;
}

constexpr bool is_over_a_limit(Verdict verdict) {
  return verdict >= Verdict::time_limit && verdict <= Verdict::output_limit;
}

// What a sanitizer found, or an exception that nothing caught.
struct Finding {
  std::string summary;  // such as "signed integer overflow: ..."
  std::string file;     // empty if it is not known
  std::size_t line = 0;
  std::string source_line;
  std::string report;  // the sanitizer's own words
  // What the program printed, if the finding is that unset memory changes its result.
  std::optional<std::string> wrong_output;
};

// What one of several solutions did with an input.
struct SolutionOutput {
  std::string solution;
  std::string output;
  Verdict verdict = Verdict::ok;
};

// What the solution did with one input.
struct Judgement {
  Verdict verdict = Verdict::ok;
  std::optional<std::string> expected;
  std::string actual;
  std::string errors;  // the solution's standard error
  std::string reason;  // such as "killed by SIGSEGV", or the checker's words
  std::optional<Difference> difference;
  std::optional<Finding> finding;
  std::string dialogue;  // of an interactive run: lines after "> " (solution) or "< " (interactor)
  double seconds = 0;
  std::uint64_t kilobytes = 0;
  std::uint32_t hash_seed = 0;          // of a Python solution
  bool answer_is_given = false;         // `expected` comes from a file, and not from the reference.
  std::vector<SolutionOutput> outputs;  // empty unless there are several solutions

  bool depends_on_unset_memory() const { return finding && finding->wrong_output; }
};

}  // namespace refute
