#include "driver/usecases/submissions.h"

#include <fmt/format.h>

#include "driver/core/on_exit.h"
#include "driver/core/strings.h"
#include "driver/search/validator_probe.h"
#include "driver/usecases/added_tests.h"
#include "driver/usecases/stress.h"
#include "driver/usecases/test_files.h"

namespace refute {
namespace {

// Keeps the counts and any new warning of one submission's run.
void add_counts(Result& all, const Result& one) {
  all.cases += one.cases;
  all.distinct = std::max(all.distinct, one.distinct);
  all.skipped += one.skipped;
  all.search_seconds += one.search_seconds;
  if (all.engine.empty()) all.engine = one.engine;
  if (all.assumed_format.empty()) all.assumed_format = one.assumed_format;
  for (const Warning& warning : one.warnings) {
    if (std::ranges::count(all.warnings, warning.code, &Warning::code) == 0) {
      all.warnings.push_back(warning);
    }
  }
}

bool is_test_of(const Problem& problem, const std::string& path) {
  return std::ranges::count(problem.samples, path, &Sample::input_path) > 0;
}

void count_tests(const Problem& problem, const Result& one, SubmissionResult& outcome) {
  outcome.tests = problem.samples.size();
  for (const TestResult& test : one.tests) {
    if (!is_test_of(problem, test.path)) continue;
    if (test.verdict == Verdict::ok) ++outcome.tests_passed;
    outcome.slowest_seconds = std::max(outcome.slowest_seconds, test.seconds);
  }
}

// Saved cases are judged first, so a failure on one does not say what the package's tests do.
std::optional<Failure> find_failure_preferring_tests(const Problem& problem, const Program& program,
                                                     const RunOptions& options,
                                                     const RunContext& context, Result& one) {
  std::optional<Failure> failure = find_failure(problem, program, options, context, one);
  if (!failure || failure->is_guess()) return std::nullopt;
  const auto is_test = [&](const TestResult& test) { return is_test_of(problem, test.path); };
  if (std::ranges::any_of(one.tests, is_test)) return failure;
  const std::optional<Failure> on_test =
      judge_known_cases(problem, program, {}, context, Until::first_failure, one);
  return on_test && !on_test->is_only_a_finding() ? on_test : failure;
}

// Adds the submission to `missed` if it is wrong and only an input outside the tests shows that.
SubmissionResult stress_submission(const Problem& problem, const BuiltSubmission& submission,
                                   const RunOptions& options, const RunContext& context,
                                   Result& all, std::vector<MissedSubmission>& missed) {
  SubmissionResult outcome = {.path = submission.path,
                              .should_pass = submission.should_pass,
                              .claimed = submission.claimed};
  try {
    submission.program.get();
  } catch (const Error& error) {
    outcome.note = error.first_line();
    all.warnings.push_back({"unusable_file", submission.path + " was not judged: " + outcome.note});
    return outcome;
  }
  const Program& program = submission.program.get();
  Result one;
  const OnExit counted([&] { add_counts(all, one); });
  const auto failure = find_failure_preferring_tests(problem, program, options, context, one);
  count_tests(problem, one, outcome);
  outcome.verdict = failure ? failure->judgement.verdict : Verdict::ok;
  if (!failure) return outcome;
  outcome.note = failure->case_number
                     ? fmt::format("on case {}, from {}", *failure->case_number, failure->origin)
                     : "on " + failure->origin;
  if (outcome.is_surprise() && !all.counterexample) {
    add_failure(problem, program, *failure, options, context, all);
    all.solution = submission.path;
  }
  // A judge runs no sanitizer, so a finding alone would not catch the submission there.
  outcome.is_missed_by_tests = !submission.should_pass && !failure->is_only_a_finding() &&
                               (failure->case_number || !is_test_of(problem, failure->origin));
  if (!outcome.is_missed_by_tests) return outcome;
  add_failure(problem, program, *failure, options, context, one);
  if (!one.counterexample) return outcome;
  missed.push_back({program, one.counterexample->input});
  outcome.input = one.counterexample->path;
  if (!outcome.input.empty()) outcome.note = "on " + outcome.input;
  return outcome;
}

void warn_of_weak_tests(Result& all, bool adds_tests) {
  std::vector<std::string> missed;
  for (const SubmissionResult& submission : all.submissions) {
    if (submission.is_missed_by_tests) missed.push_back(submission.path);
    if (!submission.fails_in_another_way()) continue;
    all.warnings.push_back(
        {"other_verdict",
         fmt::format("{} fails in another way than it claims: it claims {}, but gets {} {}.",
                     submission.path, submission.claim(), name_of(*submission.verdict),
                     submission.note)});
  }
  if (missed.empty()) return;
  all.warnings.push_back(
      {"tests_miss",
       fmt::format("The package's tests miss {} wrong submission{}: {}.{}", missed.size(),
                   missed.size() == 1 ? "" : "s", join(missed, ", "),
                   adds_tests ? "" : " To write the missing tests, add --add-tests DIR.")});
}

}  // namespace

Result stress_submissions(Problem problem, std::vector<BuiltSubmission> submissions,
                          RunOptions options, const RunContext& context,
                          const std::filesystem::path& new_tests) {
  const auto is_reference = [&](const BuiltSubmission& submission) {
    return submission.path == problem.judging.reference.name;
  };
  std::ranges::stable_partition(submissions, is_reference);
  const auto probe = options.search.shared_probe =
      std::make_shared<SharedProbe>(SharedProbe{options.search.seconds});
  // A guess catches no submission, so it is not worth a search.
  if (problem.inputs.sources.empty() && !problem.inputs.can_validate())
    options.search.is_random_only = true;
  Result all = empty_result(problem, "", options);
  record_outcome(all, context, [&] {
    context.progress("compiling the submissions");
    for (const BuiltSubmission& submission : submissions) submission.program.wait();
    std::vector<MissedSubmission> missed;
    for (const BuiltSubmission& submission : submissions) {
      if (const std::optional<double> budget = probe->whole_budget) {
        // One question may take the probing past its share.
        const double left = std::max(*budget - probe->seconds_used, *budget / 2);
        options.search.seconds = left / static_cast<double>(submissions.size());
      }
      SubmissionResult outcome =
          stress_submission(problem, submission, options, context, all, missed);
      const Verdict verdict = outcome.verdict.value_or(Verdict::skipped);
      if (!context.stop.stop_requested() || verdict != Verdict::ok)
        all.submissions.push_back(std::move(outcome));
      throw_if_stopped(context.stop);
      // A reference that fails the package's own tests cannot judge generated inputs.
      if (is_reference(submission) && is_failure(verdict) && verdict != Verdict::undefined) {
        problem.inputs.sources.clear();
        options.search.is_random_only = true;
        if (submissions.size() > 1)
          all.warnings.push_back(
              {"no_search",
               "The reference fails, so the other submissions were judged only on "
               "the tests. Fix it, or name another with --brute."});
      }
    }
    if (std::ranges::none_of(all.submissions,
                             [](const auto& outcome) { return outcome.verdict.has_value(); })) {
      throw Error(kExitUsage, Culprit::solution,
                  "no submission can be run: " + all.submissions.front().note);
    }
    if (!new_tests.empty()) add_tests(problem, missed, new_tests, context, all);
  });
  warn_of_weak_tests(all, !new_tests.empty());
  return all;
}

}  // namespace refute
