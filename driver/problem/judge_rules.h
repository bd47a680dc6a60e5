// The rules of a package's own judge that change how programs are run.
#pragma once

#include "driver/problem/description.h"

namespace refute {

// Gives the problem's tests their own arguments and files, and its checker the outputs that the
// judge would give it.
void apply_judge_rules(const ProblemDescription& description, Problem& problem);

// The program, run with these arguments and with this folder's files in its working directory.
Program with_setup(Program program, const std::vector<std::string>& arguments,
                   const std::string& working_files = "");

// A test of the package is judged by the package's rules, also where the user names its file.
void use_package_tests(const Problem& problem, std::vector<Sample>& named);

}  // namespace refute
