#include "driver/usecases/stress.h"

#include <fmt/format.h>

#include "driver/counterexample/failing_lines.h"
#include "driver/search/sample_models.h"
#include "driver/usecases/test_files.h"

namespace refute {

std::optional<Failure> find_failure(const Problem& problem, const Program& solution,
                                    const RunOptions& options, const RunContext& context,
                                    Result& result) {
  std::optional<Failure> known =
      judge_known_cases(problem, solution, options, context, Until::first_failure, result);
  if (known && !known->is_only_a_finding()) return known;
  const bool has_sources = !problem.inputs.sources.empty();
  if (has_sources || can_search_from_samples(problem, options.search)) {
    SearchResult searched = search(problem, solution, options.search, context);
    if (has_sources || searched.cases > 0 || searched.exception) {
      if (!problem.judging.can_judge()) warn_of_unchecked_answers(result);
      std::optional<Failure> found = add_search(result, std::move(searched));
      return found && !(known && (found->is_only_a_finding() || found->is_guess())) ? found : known;
    }
  }

  const std::string missing =
      problem.judging.can_judge()
          ? "a generator (--gen) or a format (--format)"
          : "a reference (--brute) and a generator (--gen) or a format (--format)";
  if (result.tests.empty()) throw usage_error("there is nothing to try without " + missing);
  if (result.tests.size() == result.skipped) {
    throw Error(kExitFault, Culprit::reference,
                "no case could be judged: the reference ran out of time");
  }
  if (!problem.has_no_input) {
    result.warnings.push_back(
        {"no_search",
         fmt::format(
             "Only the files were judged{}. A search needs {}.",
             can_search_from_samples(problem, options.search)
                 ? ", because the validator or the reference refused each input that refute made "
                   "from the samples, or did not finish on it. `refute infer` shows the layout "
                   "that it assumed"
                 : "",
             missing)});
  }
  return known;
}

void add_failure(const Problem& problem, const Program& solution, const Failure& failure,
                 const RunOptions& options, const RunContext& context, Result& result) {
  CounterexampleOptions chosen = options.counterexample;
  // Shrinking takes the word of the rules, which were not enough for this input.
  if (failure.is_guess() && problem.inputs.can_validate()) chosen.shrink_seconds.reset();
  try {
    add_conclusion(result, make_counterexample(problem, solution, failure, chosen, context));
  } catch (const Error&) {
    if (!failure.is_guess())
      throw;  // If a helper program fails on a guess, it is probably invalid.
  }
  if (!result.counterexample) return;
  Counterexample& found = *result.counterexample;
  found.strategy = failure.strategy;
  if (result.guess && failure.is_guess()) result.guess->strategy = failure.strategy;
  if (found.valid_by == ValidBy::inferred) {
    if (!result.guess) result.guess = std::move(found);
    result.counterexample.reset();
    return;
  }
  result.coverage.reset();
  if (!options.counterexample.shrink_seconds) return;
  if (auto note =
          note_on_failing_lines(problem, solution, found, failure.lines_of_passes, context.stop)) {
    found.notes.push_back(std::move(*note));
  }
}

Result stress(const Problem& problem, const Program& solution, const RunOptions& options,
              const RunContext& context) {
  Result result = empty_result(problem, solution.name, options);
  record_outcome(result, context, [&] {
    FileTests(problem, solution, context.stop).check_reference();
    if (const auto failure = find_failure(problem, solution, options, context, result)) {
      add_failure(problem, solution, *failure, options, context, result);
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
