// The labelled lines of a report. All of them are printable.
#pragma once

#include <string>
#include <vector>

#include "driver/core/result.h"

namespace refute {

struct Fact {
  enum class Kind {
    prose,
    verbatim,  // a path, a command or a program's own words: never broken into lines
    warning,
    location,  // It starts with FILE:LINE:, which editors look for at the start of a line.
  };
  std::string label;
  std::string text;
  Kind kind = Kind::prose;
};

Fact finding_fact(const Finding& finding);

// What went wrong: the first difference, the crash, the sanitizer's finding, the notes.
std::vector<Fact> failure_facts(const Counterexample& counterexample);

// Why the input is valid, where it is, and how to run it again.
std::vector<Fact> input_facts(const Counterexample& counterexample);

// What was tried, with which files, and the warnings.
std::vector<Fact> run_facts(const Result& result);

}  // namespace refute
