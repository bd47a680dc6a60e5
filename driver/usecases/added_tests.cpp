#include "driver/usecases/added_tests.h"

#include <algorithm>
#include <set>

#include "driver/core/files.h"
#include "driver/core/hash.h"
#include "driver/core/strings.h"
#include "driver/judge/judge.h"
#include "driver/usecases/answers.h"

namespace refute {
namespace {

struct PossibleTest {
  std::string input;
  std::set<std::string> catches;
};

std::vector<PossibleTest> judge_each_on_all(const Problem& problem,
                                            std::span<const MissedSubmission> missed,
                                            const RunContext& context) {
  std::vector<PossibleTest> tests;
  for (const MissedSubmission& submission : missed)
    tests.push_back({submission.input, {submission.program.name}});
  for (const MissedSubmission& submission : missed) {
    context.progress("trying new tests on " + submission.program.name);
    Judge judge(problem.judging, submission.program, context.stop);
    for (PossibleTest& test : tests) {
      if (test.catches.contains(submission.program.name)) continue;
      const Verdict verdict = judge.confirm({test.input}).verdict;
      if (is_failure(verdict) && verdict != Verdict::flaky && verdict != Verdict::undefined)
        test.catches.insert(submission.program.name);
    }
  }
  return tests;
}

// Greedy set cover: each test catches as many of the rest as any does, and is the smallest such.
std::vector<PossibleTest> fewest_that_catch_all(std::vector<PossibleTest> tests) {
  std::ranges::stable_sort(tests, {}, [](const PossibleTest& test) { return test.input.size(); });
  std::vector<PossibleTest> chosen;
  std::set<std::string> caught;
  const auto newly_caught = [&](const PossibleTest& test) {
    return std::ranges::count_if(test.catches,
                                 [&](const auto& name) { return !caught.contains(name); });
  };
  for (;;) {
    const auto best = std::ranges::max_element(tests, {}, newly_caught);
    if (best == tests.end() || newly_caught(*best) == 0) return chosen;
    caught.insert(best->catches.begin(), best->catches.end());
    chosen.push_back(*best);
  }
}

// A name is good if neither file is there, or if an earlier run wrote the very same test.
fs::path write_new_test(const fs::path& folder, const std::string& input,
                        const std::string& answer) {
  const std::string name = "refute-" + hex_hash_of(input).substr(0, 6);
  for (std::size_t attempt = 1;; ++attempt) {
    const fs::path stem = folder / (attempt == 1 ? name : fmt::format("{}-{}", name, attempt));
    const auto with = [&](const char* extension) { return fs::path(stem) += extension; };
    const auto is_free = [&](const char* extension) {
      return !fs::exists(fs::symlink_status(with(extension)));
    };
    const auto holds = [&](const char* extension, const std::string& text) {
      return fs::is_regular_file(with(extension)) && read_file(with(extension)) == text;
    };
    if (holds(".in", input) && holds(".ans", answer)) return with(".in");
    if (!is_free(".in") || !is_free(".ans")) continue;
    write_file(with(".ans"), answer);
    write_file(with(".in"), input);
    return with(".in");
  }
}

// Nothing if the reference cannot give one.
std::optional<std::string> answer_for_test(const Judging& judging, const std::string& input,
                                           const RunContext& context) {
  // An interactor, or a checker with no reference, judges without an answer.
  if (judging.interactor || (judging.checker && !judging.reference)) return "";
  try {
    return Answers(judging, context.stop).to(input);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void add_tests(const Problem& problem, std::span<const MissedSubmission> missed,
               const fs::path& folder, const RunContext& context, Result& result) {
  if (missed.empty()) {
    result.warnings.push_back(
        {"no_tests_added",
         "No test was added, because refute found no wrong submission that the tests miss."});
  }
  for (const PossibleTest& test :
       fewest_that_catch_all(judge_each_on_all(problem, missed, context))) {
    const std::vector<std::string> caught(test.catches.begin(), test.catches.end());
    const std::optional<std::string> answer = answer_for_test(problem.judging, test.input, context);
    if (!answer) {
      result.warnings.push_back(
          {"no_tests_added",
           fmt::format("No test was added for {}, because no reference could answer its input.",
                       join(caught, ", "))});
      continue;
    }
    try {
      result.added_tests.push_back({write_new_test(folder, test.input, *answer), caught});
    } catch (const std::system_error& error) {
      throw usage_error(fmt::format("--add-tests: {}. Name another folder.", error.what()));
    }
  }
}

}  // namespace refute
