// What the flags, a package and the solution's folder say together, before anything is compiled.
#pragma once

#include "driver/problem/builtin/builtin.h"
#include "driver/problem/package/problem_files.h"

namespace refute {

// The flags that name a problem. Empty means not given.
struct ProblemFlags {
  std::string problem;
  std::string brute;
  std::vector<std::string> generators;
  // One list for all the generators, or one for each.
  std::vector<std::vector<std::string>> generator_arguments = {{"{seed}"}};
  std::string format;
  std::string validator;
  std::string checker;
  std::string interactor;
  std::optional<CompareMode> compare;
  bool ignore_case = false;
  std::optional<double> tolerance;
  bool replaces_checker = false;  // One of those three is on the command line, and not a default.
  std::optional<double> time_limit;
  std::optional<std::uint64_t> memory_limit;
  std::optional<double> helper_time_limit;
  std::vector<std::string> cxxflags;
  std::vector<std::string> include_folders;
  std::string language;
  std::string reference_language;
  std::vector<std::string> companions;  // --with
  bool ignores_format = false;
  UpperLimits most;
  std::vector<std::string> other_solutions;  // those named after the first
};

// Which of a problem's programs a command runs.
struct Needs {
  bool judging = true;
  bool sources = true;
};

struct ProblemDescription {
  ProblemFlags flags;
  Needs needs;
  ProblemFiles files;
  const BuiltIn* built_in = nullptr;
  bool is_package = false;
  std::optional<SourceFile> solution;
};

// With no solution, roles are sought in the current folder. Throws Error.
ProblemDescription describe_problem(const ProblemFlags& flags, const std::string& solution,
                                    Needs needs);

// The limits for one run of this program.
Limits limits_for(const ProblemDescription& description, const SourceFile& solution);

}  // namespace refute
