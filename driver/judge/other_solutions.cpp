#include "driver/judge/other_solutions.h"

#include <algorithm>

#include "driver/judge/case_runner.h"
#include "driver/judge/compare.h"

namespace refute {

OtherSolutions::OtherSolutions(const Judging& judging, const Program& first, Isolation isolation,
                               const std::stop_token& stop)
    : judging_(judging), first_name_(first.name), first_seconds_(first.limits.seconds) {
  for (const Program& other : judging.other_solutions) {
    runners_.push_back(other.open(isolation, stop));
  }
}

Judgement OtherSolutions::judge_alone(Outcome outcome, const Limits& limits,
                                      const Case& test) const {
  Judgement judgement = judgement_of(std::move(outcome), limits);
  judgement.expected = test.answer;
  judgement.answer_is_given = test.answer_is_given;
  if (judgement.verdict == Verdict::ok && test.answer) {
    judgement.difference =
        first_difference(*test.answer, judgement.actual, judging_.comparison, test.answer_is_given);
    if (judgement.difference) judgement.verdict = Verdict::wrong_answer;
  }
  return judgement;
}

// A crash, or an answer file, shows which solution is wrong. Outputs that only differ do not.
Judgement OtherSolutions::combine(std::vector<Judgement> each) const {
  const auto failed = std::ranges::find_if(each, is_failure, &Judgement::verdict);
  const auto differs = [&](const Judgement& other) {
    return first_difference(each.front().actual, other.actual, judging_.comparison).has_value();
  };
  if (failed == each.end() && (each.front().expected || std::ranges::none_of(each, differs))) {
    // The search cuts runs off by the time of those that passed, so the slowest one counts.
    each.front().seconds = std::ranges::max_element(each, {}, &Judgement::seconds)->seconds;
    return std::move(each.front());
  }
  Judgement together = failed == each.end() ? each.front() : *failed;
  for (std::size_t i = 0; i < each.size(); ++i) {
    const std::string& name = i == 0 ? first_name_ : judging_.other_solutions[i - 1].name;
    together.outputs.push_back({name, each[i].actual, each[i].verdict});
  }
  if (failed == each.end()) {
    together.verdict = Verdict::differ;
    together.errors.clear();
  } else {
    together.reason = together.outputs[failed - each.begin()].solution + " " +
                      (together.reason.empty() ? "does not give the answer" : together.reason);
  }
  return together;
}

void OtherSolutions::compare(std::span<const Case> cases, double seconds,
                             std::vector<CaseResult>& results) {
  if (runners_.empty()) return;
  std::vector<Job> jobs(results.size());
  std::vector<std::vector<Judgement>> each(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    jobs[i].input = cases[i].input;
    each[i].push_back(std::move(results[i].judgement));
  }
  for (std::size_t k = 0; k < runners_.size(); ++k) {
    Limits limits = judging_.other_solutions[k].limits;
    limits.seconds *= seconds / first_seconds_;
    std::vector<Outcome> outcomes = runners_[k]->run(jobs, limits);
    jobs.resize(outcomes.size());
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      each[i].push_back(judge_alone(std::move(outcomes[i]), limits, cases[i]));
    }
  }
  results.resize(jobs.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i].judgement = combine(std::move(each[i]));
    // One of them may be a brute force, so the search keeps to sizes that all answer quickly.
    results[i].reference_seconds = results[i].judgement.seconds;
  }
}

}  // namespace refute
