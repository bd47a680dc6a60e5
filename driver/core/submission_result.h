// One of a package's own submissions, against what the package claims.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "driver/core/strings.h"
#include "driver/core/verdict.h"

namespace refute {

struct SubmissionResult {
  std::string path;
  bool should_pass = true;
  std::optional<Verdict> verdict;  // none if it could not be run
  std::string note;                // why not, or the input that it fails on
  // The failures that it may have. If it should fail and there are none, any failure will do.
  std::vector<Verdict> claimed;

  // The package's own tests, which are judged up to the first failure.
  std::size_t tests = 0;
  std::size_t tests_passed = 0;
  double slowest_seconds = 0;

  bool is_missed_by_tests = false;  // It should fail, and only another input makes it fail.
  std::string input;                // where that input is saved

  bool is_claimed() const { return verdict && std::ranges::count(claimed, *verdict) > 0; }
  bool is_surprise() const {
    return verdict && should_pass == is_failure(*verdict) && !is_claimed();
  }
  bool fails_in_another_way() const {
    return verdict && !should_pass && is_failure(*verdict) && !claimed.empty() && !is_claimed();
  }

  // Such as "OK", "TLE or MLE" and "any failure".
  std::string claim() const {
    std::vector<std::string> names;
    if (should_pass) names.emplace_back(name_of(Verdict::ok));
    for (const Verdict failure : claimed) names.emplace_back(name_of(failure));
    return names.empty() ? "any failure" : join(names, " or ");
  }
};

// A test that --add-tests wrote.
struct AddedTest {
  std::string path;
  std::vector<std::string> catches;  // submissions
};

}  // namespace refute
