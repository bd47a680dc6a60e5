#include <algorithm>
#include <utility>

#include "driver/cli/stress.h"
#include "driver/core/interrupt.h"
#include "driver/core/on_exit.h"

namespace refute {
namespace {

std::string where(const Failure& failure) {
  if (!failure.case_number) return "on " + failure.origin;
  return fmt::format("on case {}, from {}", *failure.case_number, failure.origin);
}

// Keeps the counts and any new warning of one submission's run.
void absorb(const Result& one, Result& all) {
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

SubmissionResult stress_one(Workbench& bench, const Submission& submission,
                            const std::shared_future<Program>& pending,
                            const SearchOptions& options, Result& all) {
  SubmissionResult outcome = {submission.file.path, submission.should_pass};
  try {
    bench.solution = pending.get();
  } catch (const Error& error) {
    std::string_view message = error.what();
    outcome.note = take_line(message);
    return outcome;
  }
  bench.problem.limits = limits_for(bench.description, submission.file);
  const std::optional<Failure> failure = stress(bench, options, false);
  outcome.verdict = failure ? failure->judgement.verdict : Verdict::ok;
  if (!failure) return outcome;
  outcome.note = where(*failure);
  // A reference that fails the package's own tests cannot be the measure of the others.
  const bool is_reference = submission.file.path == bench.problem.reference.name;
  if (submission.should_pass && !all.counterexample) {
    conclude(bench.problem, bench.solution, *failure, bench.conclusion_options(), bench.result);
    all.solution = submission.file.path;
    all.counterexample = std::move(bench.result.counterexample);
    all.guess = std::move(bench.result.guess);
  }
  if (is_reference && outcome.verdict != Verdict::undefined) bench.problem.sources.clear();
  return outcome;
}

}  // namespace

void stress_submissions(Workbench& bench) {
  std::vector<Submission> submissions = bench.description.files.submissions;
  std::ranges::stable_partition(submissions, [&](const Submission& submission) {
    return submission.file.path == bench.problem.reference.name;
  });
  std::vector<std::shared_future<Program>> programs;
  for (const Submission& submission : submissions) {
    programs.push_back(bench.prepare_solution(submission.file));
  }
  bench.progress_line.show("compiling the submissions");
  for (const std::shared_future<Program>& program : programs) program.wait();

  SearchOptions options = bench.arguments.search;
  options.progress = bench.progress();
  if (options.seconds) *options.seconds /= static_cast<double>(submissions.size());
  Result all = std::exchange(bench.result, {});
  const OnExit report_all([&] { bench.result = std::move(all); });
  for (std::size_t i = 0; i < submissions.size() && !all.interrupted; ++i) {
    SubmissionResult outcome = stress_one(bench, submissions[i], programs[i], options, all);
    all.interrupted = interrupt_requested || bench.result.interrupted;
    absorb(std::exchange(bench.result, {}), all);
    if (!all.interrupted || outcome.verdict != Verdict::ok)
      all.submissions.push_back(std::move(outcome));
  }
  const auto ran = [](const SubmissionResult& outcome) { return outcome.verdict.has_value(); };
  if (!all.interrupted && std::ranges::none_of(all.submissions, ran)) {
    throw Error(kExitUsage, Culprit::solution,
                "no submission can be run: " + all.submissions.front().note);
  }
}

}  // namespace refute
