// Which operands are solutions, and which are inputs.
#pragma once

#include "driver/cli/arguments.h"

namespace refute {

struct Operands {
  std::vector<std::string> solutions;
  std::vector<std::string> inputs;
};

// The first operand is a solution, and so are the programs right after it.
Operands split_operands(const Arguments& arguments);

// The problem of those solutions. Throws Error.
ProblemDescription describe_solutions(const Arguments& arguments, Needs needs);

// The description's solution, and those after it.
std::vector<SourceFile> solutions_of(const ProblemDescription& description,
                                     const Arguments& arguments);

// The inputs that an operand names: a file, all those in a folder, or standard input for "-".
std::vector<Sample> inputs_named(const std::string& operand);

}  // namespace refute
