#include "driver/judge/case_runner.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "driver/judge/compare.h"
#include "driver/judge/ending.h"
#include "driver/judge/interaction.h"
#include "gen/text.h"

namespace refute {
namespace {

// No problem accepts all of these.
constexpr std::array kNonsense = {"", "refute nonsense ?\n", "-987654321987\n"};

void take_outcome(Outcome outcome, const Limits& limits, CaseResult& result) {
  result.engine = outcome.engine;
  result.judgement = judgement_of(std::move(outcome), limits);
}

Job checker_job(const Helper& checker, std::string_view input, const Judgement& judgement) {
  const std::string_view answer = judgement.expected ? *judgement.expected : std::string_view();
  Job job = checker.convention == Convention::icpc
                ? Job{.arguments = {"./"}, .input = judgement.actual, .files = {input, answer}}
                : Job{.files = {input, judgement.actual, answer}};
  append(job.arguments, checker.arguments);
  return job;
}

// The full score is not known, so the expected answer's score stands for it.
void compare_points(const HelperVerdict& full, HelperVerdict& verdict) {
  const bool is_full = full.points && *verdict.points >= *full.points * (1 - 1e-9);
  verdict.says = is_full ? Says::right : Says::wrong;
  verdict.reason += full.points ? fmt::format("; the expected answer gets {:g}", *full.points)
                                : "; the expected answer is fully accepted";
}

}  // namespace

Judgement judgement_of(Outcome outcome, const Limits& limits) {
  Judgement judgement = {.verdict = verdict_of(outcome)};
  if (!outcome.succeeded()) judgement.reason = describe_ending(outcome, limits);
  judgement.actual = std::move(outcome.output);
  judgement.errors = std::move(outcome.errors);
  judgement.seconds = outcome.seconds;
  judgement.kilobytes = outcome.kilobytes;
  return judgement;
}

CaseRunner::CaseRunner(const Judging& judging, const Program& solution, Isolation isolation,
                       const std::stop_token& stop)
    : judging_(judging),
      limits_(solution.limits),
      solution_(solution.open(isolation, stop)),
      others_(judging, solution, isolation, stop) {
  const bool quick = isolation == Isolation::fast && judging.quick_reference;
  const Program& reference = quick ? judging.quick_reference : judging.reference;
  if (reference) reference_ = reference.open(isolation, stop);
  if (judging.checker) checker_ = judging.checker->program.open(isolation, stop);
  if (judging.interactor) interactor_ = judging.interactor->program.open(isolation, stop);
}

void CaseRunner::ask_reference(std::span<const Case> cases, double seconds,
                               std::vector<CaseResult>& results) {
  const Limits limits = {seconds, judging_.reference.limits.megabytes};
  std::vector<Job> jobs;
  jobs.reserve(results.size());
  for (std::size_t i = 0; reference_ && i < results.size(); ++i) {
    if (!cases[i].answer) jobs.push_back({.input = cases[i].input});
  }
  std::vector<Outcome> outcomes;
  if (!jobs.empty()) outcomes = reference_->run(jobs, limits);

  auto outcome = outcomes.begin();
  for (std::size_t i = 0; i < results.size(); ++i) {
    CaseResult& result = results[i];
    if (cases[i].answer || !reference_) {
      result.judgement.expected = cases[i].answer;
      result.judgement.answer_is_given = cases[i].answer_is_given;
      continue;
    }
    if (outcome == outcomes.end()) return results.resize(i);
    result.reference_seconds = outcome->seconds;
    if (outcome->succeeded()) {
      result.judgement.expected = std::move(outcome->output);
    } else if (outcome->ending == Ending::exited && outcome->code == kExitInvalidInput) {
      has_refused_ = true;
      result.judgement.verdict = Verdict::invalid;
      result.judgement.reason =
          fmt::format("the reference {} exits with {}, which means that the input is invalid",
                      judging_.reference.name, kExitInvalidInput);
    } else if (outcome->timed_out() || verdict_of(*outcome) == Verdict::memory_limit) {
      result.judgement.verdict = Verdict::skipped;
      result.judgement.reason = "the reference " + describe_ending(*outcome, limits);
    } else {
      result.fault = std::make_shared<Error>(
          helper_fault(Culprit::reference, judging_.reference, describe_ending(*outcome, limits),
                       outcome->errors, std::string(cases[i].input)));
    }
    ++outcome;
  }
}

// What the checker says if this text is both the output and the answer.
HelperVerdict CaseRunner::check_against_itself(std::string_view input, const std::string& output) {
  const Helper& checker = *judging_.checker;
  const Judgement own = {.expected = output, .actual = output};
  return helper_verdict(
      checker, checker_->run_one(checker_job(checker, input, own), checker.program.limits));
}

void CaseRunner::take_helper_verdict(Culprit role, const Helper& helper, const Outcome& outcome,
                                     std::string_view input, CaseResult& result) {
  const auto blame = [&](const std::string& what, std::string_view errors) {
    result.fault = std::make_shared<Error>(
        helper_fault(role, helper.program, what, errors, std::string(input)));
  };
  HelperVerdict verdict = helper_verdict(helper, outcome);
  const Judgement& judgement = result.judgement;
  if (role == Culprit::interactor) {
    if (verdict.points && verdict.says == Says::right) {
      return blame(
          "gives a score, but the full score is not known. Let it exit with 0 for a full "
          "score, and with 1 for less",
          outcome.errors);
    }
  } else if (!judgement.expected) {
    // A right output would be a right answer too. So a rejection counts only if it stands then.
    if (verdict.says != Says::right &&
        check_against_itself(input, judgement.actual).says == Says::right) {
      return blame(
          "needs the right answer, which is not known for this input. Add a reference "
          "with --brute",
          outcome.errors);
    }
  } else if (verdict.points) {
    const HelperVerdict full = check_against_itself(input, *judgement.expected);
    if (!full.points && full.says != Says::right) {
      return blame("gives the solution a score, but fails on the expected answer", full.reason);
    }
    compare_points(full, verdict);
  }
  if (verdict.says == Says::wrong) {
    result.judgement.verdict = Verdict::wrong_answer;
    result.judgement.reason = std::move(verdict.reason);
  } else if (verdict.says == Says::broken) {
    blame(describe_ending(outcome, helper.program.limits), outcome.errors);
  }
}

void CaseRunner::check_outputs(std::span<const Case> cases, std::span<CaseResult> results) {
  std::vector<Job> jobs;
  std::vector<std::size_t> checked;
  for (std::size_t i = 0; i < results.size(); ++i) {
    Judgement& judgement = results[i].judgement;
    if (results[i].fault || judgement.verdict != Verdict::ok) continue;
    if (checker_) {
      jobs.push_back(checker_job(*judging_.checker, cases[i].input, judgement));
      checked.push_back(i);
    } else if (judgement.expected) {
      judgement.difference = first_difference(*judgement.expected, judgement.actual,
                                              judging_.comparison, cases[i].answer_is_given);
      if (judgement.difference) judgement.verdict = Verdict::wrong_answer;
    }
  }
  if (jobs.empty()) return;
  const std::vector<Outcome> outcomes = checker_->run_all(jobs, judging_.checker->program.limits);
  for (std::size_t k = 0; k < checked.size(); ++k) {
    take_helper_verdict(Culprit::checker, *judging_.checker, outcomes[k], cases[checked[k]].input,
                        results[checked[k]]);
  }
}

CaseResult CaseRunner::run_dialogue(Runner& program, const Case& test, const Limits& limits) {
  Interaction played = interact(*judging_.interactor, program, *interactor_, test.input,
                                test.answer.value_or(""), limits);
  const bool deadlock = played.solution.ending == Ending::blocked && !played.interactor_ended_first;
  CaseResult result;
  take_outcome(std::move(played.solution), limits, result);
  result.judgement.dialogue = std::move(played.dialogue);
  if (deadlock) {
    result.judgement.reason =
        "deadlock: the solution and the interactor each wait for the other. Is every line flushed?";
  }
  // The side that fails first is at fault. The other side may fail only because of that.
  const bool failed_first =
      played.interactor_ended_first && played.interactor.ending != Ending::blocked;
  if (result.judgement.verdict == Verdict::ok || failed_first) {
    take_helper_verdict(Culprit::interactor, *judging_.interactor, played.interactor, test.input,
                        result);
  }
  if (checker_) result.judgement.actual = std::move(played.result);
  return result;
}

std::vector<CaseResult> CaseRunner::run_both(std::span<const Case> cases,
                                             const TimeLimits& time_limits) {
  const Limits limits = {time_limits.solution, limits_.megabytes};
  std::vector<Job> jobs(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) jobs[i].input = cases[i].input;
  std::vector<Outcome> outcomes = solution_->run(jobs, limits);
  std::vector<CaseResult> results(outcomes.size());
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    take_outcome(std::move(outcomes[i]), limits, results[i]);
  ask_reference(cases, time_limits.reference, results);
  return results;
}

// The reference goes first, because even a right solution may hang on an invalid input.
std::vector<CaseResult> CaseRunner::run_if_valid(std::span<const Case> cases,
                                                 const TimeLimits& time_limits) {
  const Limits limits = {time_limits.solution, limits_.megabytes};
  std::vector<CaseResult> results(cases.size(), {.engine = &engine()});
  ask_reference(cases, time_limits.reference, results);
  std::vector<Job> jobs;
  std::vector<std::size_t> valid;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].judgement.verdict == Verdict::invalid) continue;
    jobs.push_back({.input = cases[i].input});
    valid.push_back(i);
  }
  if (jobs.empty()) return results;
  std::vector<Outcome> outcomes = solution_->run(jobs, limits);
  if (outcomes.size() < valid.size()) results.resize(valid[outcomes.size()]);
  for (std::size_t k = 0; k < outcomes.size(); ++k) {
    Judgement& judgement = results[valid[k]].judgement;
    // The run replaces the judgement, so what the reference said is put back.
    Judgement asked = std::exchange(judgement, {});
    take_outcome(std::move(outcomes[k]), limits, results[valid[k]]);
    judgement.expected = std::move(asked.expected);
    judgement.answer_is_given = asked.answer_is_given;
    if (asked.verdict != Verdict::skipped) continue;
    judgement.verdict = asked.verdict;
    judgement.reason = std::move(asked.reason);
  }
  return results;
}

std::vector<CaseResult> CaseRunner::run(std::span<const Case> cases,
                                        const TimeLimits& time_limits) {
  std::vector<CaseResult> results;
  if (interactor_) {
    const Limits limits = {time_limits.solution, limits_.megabytes};
    const Case& test = cases.front();
    CaseResult& result = results.emplace_back(run_dialogue(*solution_, test, limits));
    if (!checker_) return results;
    // A checker compares what the interactor wrote down about each of the two programs.
    result.judgement.expected = test.answer;
    result.judgement.answer_is_given = test.answer_is_given;
    if (!test.answer && reference_) {
      const Limits generous = {time_limits.reference, judging_.reference.limits.megabytes};
      result.judgement.expected = run_dialogue(*reference_, test, generous).judgement.actual;
    }
  } else {
    results = has_refused_ ? run_if_valid(cases, time_limits) : run_both(cases, time_limits);
  }
  check_outputs(cases, results);
  others_.compare(cases, time_limits.solution, results);
  return results;
}

CaseResult CaseRunner::judge_output(const Case& test, std::string_view output) {
  CaseResult result = {{.actual = std::string(output)}};
  result.judgement.expected = test.answer;
  // A checker may need the reference's answer.
  if (test.answer || !reference_) check_outputs({&test, 1}, {&result, 1});
  return result;
}

CaseResult CaseRunner::compare_output(std::string_view input, Judgement ran, double seconds) {
  const Case test = {input};
  std::vector<CaseResult> results = {{.judgement = std::move(ran), .engine = &engine()}};
  ask_reference({&test, 1}, seconds, results);
  check_outputs({&test, 1}, results);
  return std::move(results.front());
}

bool CaseRunner::accepts_nonsense(const Case& test) {
  std::vector<CaseResult> asked(1);
  ask_reference({&test, 1}, time_policy::kCheckingReference, asked);
  if (reference_ && !asked.front().judgement.expected) return false;
  return std::ranges::none_of(kNonsense, [&](std::string_view output) {
    return judge_output({test.input, asked.front().judgement.expected}, output).is_suspect();
  });
}

std::optional<Error> CaseRunner::check_helpers(std::string_view input, const Judgement& rejected) {
  const Case test = {input, rejected.expected};
  const auto blame = [&](Culprit role, const Helper& helper, const CaseResult& own) {
    if (own.fault) return std::optional(*own.fault);
    if (own.judgement.verdict != Verdict::wrong_answer) return std::optional<Error>();
    return std::optional(helper_fault(role, helper.program, "rejects the reference's own answer",
                                      own.judgement.reason, std::string(input)));
  };
  if (interactor_ && reference_) {
    const CaseResult own = run_dialogue(*reference_, test, judging_.reference.limits);
    if (auto fault = blame(Culprit::interactor, *judging_.interactor, own)) return fault;
  }
  if (!checker_ || !rejected.expected) return std::nullopt;
  // An ICPC answer file holds whatever its validator needs, which may not be an output.
  if (rejected.answer_is_given && judging_.checker->convention == Convention::icpc)
    return std::nullopt;
  return blame(Culprit::checker, *judging_.checker, judge_output(test, *rejected.expected));
}

}  // namespace refute
