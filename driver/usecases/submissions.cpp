#include "driver/usecases/submissions.h"

#include <fmt/core.h>

#include "driver/core/on_exit.h"
#include "driver/usecases/stress.h"

namespace refute {
namespace {

// Keeps the counts and any new warning of one submission's run.
void add_counts(Result& all, const Result& one) {
  all.cases += one.cases;
  all.distinct = std::max(all.distinct, one.distinct);
  all.skipped += one.skipped;
  all.search_seconds += one.search_seconds;
  if (all.engine.empty()) all.engine = one.engine;
  for (const Warning& warning : one.warnings) {
    if (std::ranges::count(all.warnings, warning.code, &Warning::code) == 0) {
      all.warnings.push_back(warning);
    }
  }
}

SubmissionResult stress_submission(const Problem& problem, const BuiltSubmission& submission,
                                   const RunOptions& options, const RunContext& context,
                                   Result& all) {
  SubmissionResult outcome = {submission.path, submission.should_pass};
  try {
    submission.program.get();
  } catch (const Error& error) {
    outcome.note = error.first_line();
    return outcome;
  }
  const Program& program = submission.program.get();
  Result one;
  const OnExit counted([&] { add_counts(all, one); });
  std::optional<Failure> failure = find_failure(problem, program, options, context, one);
  if (failure && failure->is_guess()) failure.reset();
  outcome.verdict = failure ? failure->judgement.verdict : Verdict::ok;
  if (!failure) return outcome;
  outcome.note = failure->case_number
                     ? fmt::format("on case {}, from {}", *failure->case_number, failure->origin)
                     : "on " + failure->origin;
  if (submission.should_pass && !all.counterexample) {
    add_failure(problem, program, *failure, options, context, all);
    all.solution = submission.path;
  }
  return outcome;
}

}  // namespace

Result stress_submissions(Problem problem, std::vector<BuiltSubmission> submissions,
                          RunOptions options, const RunContext& context) {
  const auto is_reference = [&](const BuiltSubmission& submission) {
    return submission.path == problem.judging.reference.name;
  };
  std::ranges::stable_partition(submissions, is_reference);
  if (options.search.seconds) *options.search.seconds /= static_cast<double>(submissions.size());
  Result all = empty_result(problem, "", options);
  record_outcome(all, context, [&] {
    context.progress("compiling the submissions");
    for (const BuiltSubmission& submission : submissions) submission.program.wait();
    for (const BuiltSubmission& submission : submissions) {
      SubmissionResult outcome = stress_submission(problem, submission, options, context, all);
      const Verdict verdict = outcome.verdict.value_or(Verdict::skipped);
      if (!context.stop.stop_requested() || verdict != Verdict::ok)
        all.submissions.push_back(std::move(outcome));
      throw_if_stopped(context.stop);
      // A reference that fails the package's own tests cannot judge generated inputs.
      if (is_reference(submission) && is_failure(verdict) && verdict != Verdict::undefined) {
        problem.inputs.sources.clear();
      }
    }
    if (std::ranges::none_of(all.submissions,
                             [](const auto& outcome) { return outcome.verdict.has_value(); })) {
      throw Error(kExitUsage, Culprit::solution,
                  "no submission can be run: " + all.submissions.front().note);
    }
  });
  return all;
}

}  // namespace refute
