// The files that make up a problem, before anything is compiled.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/compile/source_file.h"
#include "driver/core/problem.h"
#include "driver/core/result.h"

namespace refute {

struct HelperFile {
  SourceFile file;
  Convention convention = Convention::testlib;
  std::vector<std::string> arguments;
};

struct Submission {
  SourceFile file;
  bool should_pass = true;
};

struct ProblemFiles {
  std::string name;
  std::vector<SourceFile> references;  // the first one that can be built is used
  std::vector<SourceFile> generators;
  std::vector<SourceFile> single_generators;  // take no seed and print one input
  std::optional<std::string> format;
  std::vector<HelperFile> validators;
  std::optional<HelperFile> checker;
  std::optional<HelperFile> interactor;
  std::vector<Sample> samples;
  std::vector<Submission> submissions;
  std::vector<std::string> include_folders;

  Comparison comparison;
  std::optional<double> time_limit_seconds;
  std::optional<std::uint64_t> memory_limit_megabytes;
  bool extra_time_by_language = false;  // as on BOJ
  bool has_no_input = false;            // the one test is the empty input

  std::vector<Warning> warnings;  // what was found and cannot be used
};

}  // namespace refute
