#include "driver/judge/panel.h"

#include "driver/core/strings.h"
#include "driver/judge/compare.h"
#include "driver/judge/ending.h"
#include "driver/judge/interaction.h"
#include "gen/text.h"

namespace refute {
namespace {

enum class HelperSays { right, wrong, nonsense };

HelperSays read_helper(const Helper& helper, const Outcome& outcome) {
  if (outcome.ending != Ending::exited) return HelperSays::nonsense;
  if (helper.convention == Convention::icpc) {
    if (outcome.code == 42) return HelperSays::right;
    return outcome.code == 43 ? HelperSays::wrong : HelperSays::nonsense;
  }
  if (outcome.code == 0) return HelperSays::right;
  // testlib's codes: wrong, badly presented, extra output, and output that ends too soon.
  const bool wrong =
      outcome.code == 1 || outcome.code == 2 || outcome.code == 4 || outcome.code == 8;
  return wrong && !threw_exception(outcome) ? HelperSays::wrong : HelperSays::nonsense;
}

void take_outcome(Outcome outcome, const Limits& limits, Ruling& ruling) {
  ruling.engine = outcome.engine;
  Judgement& judgement = ruling.judgement;
  judgement.verdict = verdict_of(outcome);
  if (!outcome.succeeded()) judgement.reason = describe_ending(outcome, limits);
  judgement.actual = std::move(outcome.output);
  judgement.errors = std::move(outcome.errors);
  judgement.seconds = outcome.seconds;
  judgement.kilobytes = outcome.kilobytes;
}

Job checker_job(const Helper& checker, std::string_view input, const Judgement& judgement) {
  const std::string_view answer = judgement.expected ? *judgement.expected : std::string_view();
  Job job = checker.convention == Convention::icpc
                ? Job{.arguments = {"./"}, .input = judgement.actual, .files = {input, answer}}
                : Job{.files = {input, judgement.actual, answer}};
  append(job.arguments, checker.arguments);
  return job;
}

}  // namespace

Panel::Panel(const Problem& problem, const Program& solution, Pace pace) : problem_(problem) {
  const auto open = [pace](const Program& program) {
    return pace == Pace::fast ? program.fast() : program.fresh();
  };
  solution_ = open(solution);
  const bool naive = pace == Pace::fresh && problem.naive_reference;
  if (problem.reference) reference_ = open(naive ? problem.naive_reference : problem.reference);
  if (problem.checker) checker_ = open(problem.checker->program);
  if (problem.interactor) interactor_ = open(problem.interactor->program);
}

void Panel::ask_reference(std::span<const Case> cases, double seconds,
                          std::vector<Ruling>& rulings) {
  const Limits limits = {seconds, problem_.helper_limits.megabytes};
  std::vector<Job> jobs;
  jobs.reserve(rulings.size());
  for (std::size_t i = 0; reference_ && i < rulings.size(); ++i) {
    if (!cases[i].answer) jobs.push_back({.input = cases[i].input});
  }
  std::vector<Outcome> outcomes;
  if (!jobs.empty()) outcomes = reference_->run(jobs, limits);

  auto outcome = outcomes.begin();
  for (std::size_t i = 0; i < rulings.size(); ++i) {
    Ruling& ruling = rulings[i];
    if (cases[i].answer || !reference_) {
      ruling.judgement.expected = cases[i].answer;
      continue;
    }
    if (outcome == outcomes.end()) return rulings.resize(i);
    ruling.reference_seconds = outcome->seconds;
    if (outcome->succeeded()) {
      ruling.judgement.expected = std::move(outcome->output);
    } else if (outcome->timed_out() || verdict_of(*outcome) == Verdict::memory_limit) {
      ruling.judgement.verdict = Verdict::skipped;
      ruling.judgement.reason = "the reference " + describe_ending(*outcome, limits);
    } else {
      ruling.fault = std::make_shared<Error>(
          helper_fault(Culprit::reference, problem_.reference, describe_ending(*outcome, limits),
                       outcome->errors, std::string(cases[i].input)));
    }
    ++outcome;
  }
}

void Panel::take_helper_verdict(Culprit role, const Helper& helper, const Outcome& outcome,
                                std::string_view input, Ruling& ruling) const {
  const HelperSays says = read_helper(helper, outcome);
  if (says == HelperSays::wrong) {
    ruling.judgement.verdict = Verdict::wrong_answer;
    ruling.judgement.reason = trim_end(outcome.errors.empty() ? outcome.output : outcome.errors);
    if (ruling.judgement.reason.empty())
      ruling.judgement.reason = helper.program.name + " rejects it";
  } else if (says == HelperSays::nonsense) {
    ruling.fault = std::make_shared<Error>(
        helper_fault(role, helper.program, describe_ending(outcome, problem_.helper_limits),
                     outcome.errors, std::string(input)));
  }
}

void Panel::check_outputs(std::span<const Case> cases, std::span<Ruling> rulings) {
  std::vector<Job> jobs;
  std::vector<std::size_t> checked;
  for (std::size_t i = 0; i < rulings.size(); ++i) {
    Judgement& judgement = rulings[i].judgement;
    if (rulings[i].fault || judgement.verdict != Verdict::ok) continue;
    if (checker_) {
      jobs.push_back(checker_job(*problem_.checker, cases[i].input, judgement));
      checked.push_back(i);
    } else if (judgement.expected) {
      judgement.difference =
          first_difference(*judgement.expected, judgement.actual, problem_.comparison);
      if (judgement.difference) judgement.verdict = Verdict::wrong_answer;
    }
  }
  if (jobs.empty()) return;
  const std::vector<Outcome> outcomes = checker_->run_all(jobs, problem_.helper_limits);
  for (std::size_t k = 0; k < checked.size(); ++k) {
    take_helper_verdict(Culprit::checker, *problem_.checker, outcomes[k], cases[checked[k]].input,
                        rulings[checked[k]]);
  }
}

Ruling Panel::rule_on_dialogue(Runner& program, const Case& test, const Limits& limits) {
  Interaction played =
      interact(problem_, program, *interactor_, test.input, test.answer.value_or(""), limits);
  const bool deadlock = played.solution.ending == Ending::blocked && !played.interactor_ended_first;
  Ruling ruling;
  take_outcome(std::move(played.solution), limits, ruling);
  ruling.judgement.dialogue = std::move(played.dialogue);
  if (deadlock) {
    ruling.judgement.reason =
        "deadlock: the solution and the interactor each wait for the other. Is every line flushed?";
  }
  // Whichever side fails first is at fault: the other may only be reacting to the silence.
  const bool failed_first =
      played.interactor_ended_first && played.interactor.ending != Ending::blocked;
  if (ruling.judgement.verdict == Verdict::ok || failed_first) {
    take_helper_verdict(Culprit::interactor, *problem_.interactor, played.interactor, test.input,
                        ruling);
  }
  if (checker_) ruling.judgement.actual = std::move(played.result);
  return ruling;
}

std::vector<Ruling> Panel::rule(std::span<const Case> cases, const Patience& patience) {
  const Limits limits = {patience.solution, problem_.limits.megabytes};
  std::vector<Ruling> rulings;
  if (interactor_) {
    const Case& test = cases.front();
    Ruling& ruling = rulings.emplace_back(rule_on_dialogue(*solution_, test, limits));
    if (!checker_) return rulings;
    // A checker compares what the interactor wrote down about each of the two programs.
    ruling.judgement.expected = test.answer;
    if (!test.answer && reference_) {
      const Limits generous = {patience.reference, problem_.helper_limits.megabytes};
      ruling.judgement.expected = rule_on_dialogue(*reference_, test, generous).judgement.actual;
    }
  } else {
    std::vector<Job> jobs(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) jobs[i].input = cases[i].input;
    std::vector<Outcome> outcomes = solution_->run(jobs, limits);
    rulings.resize(outcomes.size());
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      take_outcome(std::move(outcomes[i]), limits, rulings[i]);
    }
    ask_reference(cases, patience.reference, rulings);
  }
  check_outputs(cases, rulings);
  return rulings;
}

std::optional<Error> Panel::doubt_helpers(std::string_view input, const Judgement& rejected) {
  const Case test = {input, rejected.expected};
  const auto blame = [&](Culprit role, const Helper& helper, const Ruling& own) {
    if (own.fault) return std::optional(*own.fault);
    if (own.judgement.verdict != Verdict::wrong_answer) return std::optional<Error>();
    return std::optional(helper_fault(role, helper.program, "rejects the reference's own answer",
                                      own.judgement.reason, std::string(input)));
  };
  if (interactor_ && reference_) {
    const Ruling own = rule_on_dialogue(*reference_, test, problem_.helper_limits);
    if (auto fault = blame(Culprit::interactor, *problem_.interactor, own)) return fault;
  }
  if (!checker_ || !rejected.expected) return std::nullopt;
  Ruling own = {{.expected = rejected.expected, .actual = *rejected.expected}};
  check_outputs({&test, 1}, {&own, 1});
  return blame(Culprit::checker, *problem_.checker, own);
}

}  // namespace refute
