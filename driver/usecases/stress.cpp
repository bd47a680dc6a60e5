#include "driver/usecases/stress.h"

#include <fmt/core.h>

#include "driver/usecases/test_files.h"

namespace refute {

std::optional<Failure> find_failure(const Problem& problem, const Program& solution,
                                    const RunOptions& options, const RunContext& context,
                                    Result& result) {
  std::optional<Failure> known =
      judge_known_cases(problem, solution, options, context, Until::first_failure, result);
  if (known && !known->is_only_a_finding()) return known;
  if (problem.judging.can_judge() && !problem.inputs.sources.empty()) {
    std::optional<Failure> found =
        add_search(result, search(problem, solution, options.search, context));
    return found && !(known && found->is_only_a_finding()) ? found : known;
  }

  const std::string missing = problem.judging.can_judge()
                                  ? "a generator (--gen) or a format (--format)"
                                  : "a reference (--brute)";
  if (result.tests.empty()) throw usage_error("there is nothing to try without " + missing);
  if (result.tests.size() == result.skipped) {
    throw Error(kExitFault, Culprit::reference,
                "no case could be judged: the reference ran out of time");
  }
  if (!problem.has_no_input) {
    result.warnings.push_back(
        {"no_search", "Only the files were judged. A search needs " + missing + "."});
  }
  return known;
}

Result stress(const Problem& problem, const Program& solution, const RunOptions& options,
              const RunContext& context) {
  Result result = empty_result(problem, solution.name, options);
  record_outcome(result, context, [&] {
    FileTests(problem, solution, context.stop).check_reference();
    if (const auto failure = find_failure(problem, solution, options, context, result)) {
      add_conclusion(result, make_counterexample(problem, solution, *failure,
                                                 options.counterexample, context));
    }
  });
  return result;
}

Result compare_solvers(const Problem& problem, const RunOptions& options,
                       const RunContext& context) {
  Problem naive_only = problem;
  const Program tuned = std::exchange(naive_only.judging.quick_reference, {});
  Result result = empty_result(problem, tuned.name, options);
  record_outcome(result, context, [&] {
    if (const auto failure =
            add_search(result, search(naive_only, tuned, options.search, context))) {
      throw Error(kExitFault, Culprit::refute,
                  fmt::format("refute's two solvers disagree on case {}. That is a bug in refute.",
                              *failure->case_number),
                  failure->input);
    }
  });
  return result;
}

}  // namespace refute
