#include "driver/cli/stress.h"

namespace refute {

void judge_known_cases(Workbench& bench, FileTests& tests, bool all) {
  std::vector<Warning>& warnings = bench.result.warnings;
  const SavedCases::Listing saved = bench.saved_cases().list();
  if (saved.of_other_problems > 0) {
    warnings.push_back({"other_problem", fmt::format("Not replayed: {} saved for another problem "
                                                     "or another reference.",
                                                     saved.of_other_problems)});
  }
  for (const Sample& test : saved.cases) {
    if (!all && tests.has_ordinary_failure()) return;
    try {
      tests.judge(test, false);
    } catch (const Error& error) {
      if (error.culprit != Culprit::input) throw;
      warnings.push_back({"invalid_saved_case", fmt::format("Not replayed: {}", error.what())});
    }
  }
  for (const Sample& sample : bench.problem.samples) {
    if (!all && tests.has_ordinary_failure()) return;
    bench.progress_line.show("judging " + sample.input_path);
    tests.judge(sample, bench.problem.samples_are_valid);
  }
}

std::optional<Failure> stress(Workbench& bench, const SearchOptions& options,
                              bool checks_reference) {
  const Problem& problem = bench.problem;
  Result& result = bench.result;
  std::optional<Failure> known;
  {
    FileTests tests(problem, bench.solution, result);
    if (checks_reference) tests.check_reference();
    judge_known_cases(bench, tests, false);
    if (tests.has_ordinary_failure()) return tests.failure();
    known = tests.failure();
  }

  const bool can_judge = problem.reference || problem.checker || problem.interactor;
  if (can_judge && !problem.sources.empty()) {
    std::optional<Failure> found = search(problem, bench.solution, options, result);
    const bool is_worse = found && (!known || found->judgement.verdict != Verdict::undefined);
    return is_worse ? found : known;
  }
  const std::string missing =
      can_judge ? "a generator (--gen) or a format (--format)" : "a reference (--brute)";
  if (result.tests.size() == result.skipped) {
    throw result.skipped == 0 ? usage_error("there is nothing to try without " + missing)
                              : Error(kExitFault, Culprit::reference,
                                      "no case could be judged: the reference ran out of time");
  }
  if (!bench.description.files.has_no_input) {
    result.warnings.push_back(
        {"no_search", "Only the files were judged. A search needs " + missing + "."});
  }
  return known;
}

}  // namespace refute
