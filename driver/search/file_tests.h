// Judging inputs that come from files: samples, saved cases and those that the user names.
#pragma once

#include <set>

#include "driver/core/result.h"
#include "driver/judge/judge.h"
#include "driver/judge/validation.h"
#include "driver/search/failure.h"

namespace refute {

struct LoadedTest {
  std::string input;
  std::optional<std::string> answer;  // none where the reference is to be asked
};

// Reads a test as the judge would give it. Throws Error (exit 2) if it breaks a rule, unless it is
// `known_valid`.
LoadedTest load_test(const Sample& test, const Problem& problem, Validation& validation,
                     bool known_valid);

class FileTests {
 public:
  FileTests(const Problem& problem, const Program& solution, Result& result);

  // Judges one file in fresh processes, and adds it to the result's tests.
  void judge(const Sample& test, bool known_valid);

  // Throws Error if the reference gets a sample wrong: it could not be trusted with other inputs.
  void check_reference();

  // The first failure, or else the first sanitizer finding.
  const std::optional<Failure>& failure() const { return failure_; }
  std::size_t distinct() const { return inputs_seen_.size(); }
  bool has_ordinary_failure() const {
    return failure_ && failure_->judgement.verdict != Verdict::undefined;
  }

 private:
  Judgement judge_test(const Case& test, bool was_flaky);

  const Problem& problem_;
  Result& result_;
  Validation validation_;
  Judge judge_;
  std::optional<Failure> failure_;
  std::set<std::uint64_t> inputs_seen_;
};

}  // namespace refute
