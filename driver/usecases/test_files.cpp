#include "driver/usecases/test_files.h"

#include "driver/cases/saved_cases.h"

namespace refute {

std::optional<Failure> judge_known_cases(const Problem& problem, const Program& solution,
                                         const RunOptions& options, const RunContext& context,
                                         Until until, Result& result) {
  FileTests tests(problem, solution, context.stop);
  const auto judge = [&](const Sample& test, bool known_valid) {
    if (until == Until::first_failure && tests.has_ordinary_failure()) return;
    context.progress("judging " + test.input_path);
    add_test(result, tests.judge(test, known_valid));
    if (until == Until::last_file) result.distinct = tests.distinct();
  };
  SavedCases::Listing saved;
  if (const auto& out = options.counterexample.out) {
    saved = SavedCases(*out, solution.name, problem.identity).list();
  }
  if (saved.of_other_problems > 0) {
    result.warnings.push_back(
        {"other_problem",
         fmt::format("Saved cases for another problem or another reference were not replayed: {}.",
                     saved.of_other_problems)});
  }
  for (const Sample& test : saved.cases) {
    try {
      judge(test, false);
    } catch (const Error& error) {
      if (error.culprit != Culprit::input) throw;
      result.warnings.push_back(
          {"invalid_saved_case", fmt::format("A saved case was not replayed: {}", error.what())});
    }
  }
  for (const Sample& sample : problem.samples) judge(sample, problem.samples_are_valid);
  return tests.failure();
}

Result test_files(const Problem& problem, const Program& solution, std::span<const Sample> files,
                  const RunOptions& options, const RunContext& context) {
  Result result = empty_result(problem, solution.name, options);
  record_outcome(result, context, [&] {
    FileTests tests(problem, solution, context.stop);
    for (const Sample& test : files) {
      context.progress("judging " + test.input_path);
      add_test(result, tests.judge(test, false));
    }
    result.distinct = tests.distinct();
    const std::optional<Failure> failure =
        files.empty()
            ? judge_known_cases(problem, solution, options, context, Until::last_file, result)
            : tests.failure();
    result.cases = result.tests.size() - result.skipped;
    if (result.tests.empty()) {
      throw usage_error("there are no samples or saved cases to judge. Name a file or a folder.");
    }
    if (result.cases == 0) {
      throw Error(kExitFault, Culprit::reference,
                  "no case could be judged: " + result.tests.back().reason);
    }
    if (!failure) return;
    CounterexampleOptions as_it_is = options.counterexample;
    as_it_is.shrink_seconds.reset();
    if (fs::is_regular_file(failure->origin) && read_file(failure->origin) == failure->input) {
      as_it_is.out.reset();
    }
    add_conclusion(result, make_counterexample(problem, solution, *failure, as_it_is, context));
  });
  return result;
}

Result shrink_file(const Problem& problem, const Program& solution, const std::string& path,
                   const RunOptions& options, const RunContext& context) {
  Result result = empty_result(problem, solution.name, options);
  record_outcome(result, context, [&] {
    if (!problem.judging.can_judge()) {
      throw usage_error(
          "shrinking needs a reference for the smaller inputs. Name one with --brute.");
    }
    FileTests tests(problem, solution, context.stop);
    add_test(result, tests.judge({path}, false));
    if (const std::optional<Failure>& failure = tests.failure()) {
      add_conclusion(result, make_counterexample(problem, solution, *failure,
                                                 options.counterexample, context));
    } else if (result.skipped > 0) {
      throw Error(kExitFault, Culprit::reference,
                  fmt::format("{} cannot be judged: {}. Raise --helper-time-limit.", path,
                              result.tests.back().reason));
    } else {
      result.warnings.push_back({"does_not_fail", "The solution does not fail on " + path +
                                                      ", so there is nothing to shrink."});
    }
  });
  return result;
}

}  // namespace refute
