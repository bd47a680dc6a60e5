// The files that make up a problem, before anything is compiled.
#pragma once

#include <functional>
#include <map>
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
  std::string original_path;  // in an ICPC package, where `file` may be a copy in the cache
  bool bounds_time_limit = false;
  std::vector<Verdict> claimed;  // as in SubmissionResult
};

struct GeneratorCall {
  SourceFile file;
  std::vector<std::string> arguments;
};

// A test whose input file is not there, because a generator prints it.
struct GeneratedTest {
  Sample sample;
  GeneratorCall call;
};

// What one test of an ICPC package has that the run as a whole does not.
struct TestSetup {
  std::vector<std::string> arguments;  // for the solution
  std::string working_files;           // a folder, or empty
  std::optional<std::vector<std::string>> judge_arguments;
  std::optional<Comparison> comparison;
};

// The time limit is the slowest run times the multiplier, rounded up to the resolution.
struct TimeLimitRule {
  double multiplier = 1;
  double resolution = 1;
  bool all_submissions_are_usable = true;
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
  bool tests_are_verbatim = false;
  std::map<std::string, TestSetup> test_setups;  // by input path
  std::vector<GeneratedTest> generated_tests;
  std::vector<GeneratorCall> generator_calls;  // those of all the tests, even if the file is there
  std::vector<Submission> submissions;
  std::vector<std::string> graders;  // to compile with each solution that has no main
  std::vector<std::string> solution_arguments;
  // Gives a user's solution the files that the judge adds to it. It may be empty.
  std::function<SourceFile(SourceFile)> add_included_files;
  std::vector<std::string> include_folders;

  Comparison comparison;
  std::optional<double> time_limit_seconds;
  std::optional<TimeLimitRule> time_limit_rule;  // if there is no time limit
  std::optional<std::uint64_t> memory_limit_megabytes;
  bool limits_address_space = false;    // as on testcase.ac
  bool extra_time_by_language = false;  // as on BOJ
  bool has_no_input = false;            // the one test is the empty input

  std::vector<Warning> warnings;  // what was found and cannot be used
};

}  // namespace refute
