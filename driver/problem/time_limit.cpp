#include "driver/problem/time_limit.h"

#include <algorithm>
#include <cmath>

#include "driver/core/files.h"
#include "driver/judge/case_runner.h"
#include "driver/problem/judge_rules.h"

namespace refute {
namespace {

// Nothing if it runs out of time on a test.
std::optional<double> slowest_run(const Problem& problem, const Program& submission,
                                  const std::stop_token& stop) {
  double slowest = 0;
  for (const Sample& test : problem.samples) {
    Judging judging = {.interactor = problem.judging.interactor};
    Program program = submission;
    if (test.adapt) test.adapt(judging, program);
    const std::string input = read_file(test.input_path);
    const std::string answer = test.answer_path ? read_file(*test.answer_path) : "";
    const Case given = {input, answer};
    const Judgement judgement = CaseRunner(judging, program, Isolation::fresh, stop)
                                    .run({&given, 1}, {program.limits.seconds, 0})
                                    .front()
                                    .judgement;
    if (judgement.verdict == Verdict::time_limit) return std::nullopt;
    slowest = std::max(slowest, judgement.seconds);
  }
  return slowest;
}

}  // namespace

std::optional<InferredTimeLimit> infer_time_limit(const ProblemDescription& description,
                                                  const Problem& problem, ProgramBuilder& builder,
                                                  const std::stop_token& stop) {
  const ProblemFiles& files = description.files;
  if (!files.time_limit_rule || description.flags.time_limit) return std::nullopt;
  const double longest_run = description.flags.helper_time_limit.value_or(kHelperLimits.seconds);
  std::vector<std::pair<std::string, std::shared_future<Program>>> pending;
  for (const Submission& submission : files.submissions) {
    if (!submission.bounds_time_limit || problem.samples.empty()) continue;
    const Limits limits = {longest_run, limits_for(description, submission.file).megabytes};
    pending.emplace_back(submission.original_path,
                         builder.prepare({.file = submission.file, .limits = limits}));
  }

  std::optional<std::pair<double, std::string>> slowest;
  bool all_were_timed = files.time_limit_rule->all_submissions_are_usable;
  for (const auto& [name, program] : pending) {
    std::optional<double> seconds;
    try {
      seconds = slowest_run(problem, with_setup(program.get(), files.solution_arguments), stop);
    } catch (const Error&) {
      // It does not compile here. The run that judges it says so.
    }
    all_were_timed = all_were_timed && seconds;
    if (seconds && (!slowest || *seconds > slowest->first)) slowest = {*seconds, name};
  }

  const TimeLimitRule& rule = *files.time_limit_rule;
  double limit = Limits().seconds;
  std::string reason = "no submission could be timed";
  if (slowest) {
    const double steps = std::ceil(slowest->first * rule.multiplier / rule.resolution);
    const double by_rule = std::max(1.0, steps) * rule.resolution;
    limit = all_were_timed ? by_rule : std::max(by_rule, limit);
    reason = fmt::format(
        "{:g} times the slowest run, {:.2f} s of {}, rounded up{}", rule.multiplier, slowest->first,
        slowest->second,
        all_were_timed
            ? ""
            : ". Some submissions could not be timed, so the judge's limit may be higher");
  }
  return InferredTimeLimit{
      limit,
      {"inferred_time_limit",
       fmt::format("The package states no time limit, so refute uses {:g} s: {}. Set another with "
                   "--time-limit.",
                   limit, reason)}};
}

}  // namespace refute
