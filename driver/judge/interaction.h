// Interactive problems: a solution and an interactor, each on the other's standard streams.
#pragma once

#include "driver/core/problem.h"

namespace refute {

struct Interaction {
  Outcome solution;
  Outcome interactor;
  std::string dialogue;  // as in Judgement
  std::string result;    // what a testlib interactor wrote to its output file
  bool interactor_ended_first = false;
};

Interaction interact(const Helper& helper, Runner& solution, Runner& interactor,
                     std::string_view input, std::string_view answer, const Limits& limits);

}  // namespace refute
