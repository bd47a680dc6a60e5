#pragma once

#include "driver/core/error.h"
#include "driver/core/problem.h"
#include "driver/core/verdict.h"
#include "driver/judge/helper_verdict.h"
#include "driver/judge/other_solutions.h"

namespace refute {

struct Case {
  std::string_view input;
  std::optional<std::string_view> answer;  // If it is known, the reference is not asked.
  bool answer_is_given = false;            // It comes from a file, and not from the reference.
};

// For judging an input again, without asking the reference again.
inline Case with_answer(std::string_view input, const Judgement& judgement) {
  return {input, judgement.expected, judgement.answer_is_given};
}

// A judgement, unless a helper program is at fault.
struct CaseResult {
  Judgement judgement;
  std::shared_ptr<const Error> fault;
  double reference_seconds = 0;
  const Engine* engine = nullptr;  // that ran the solution

  // The search adds these from further runs.
  Trace trace;
  Trace reference_trace;
  Trace sanitized_trace;
  bool has_undefined_answer = false;  // The reference overflows, or the like.

  bool is_suspect() const { return fault || is_failure(judgement.verdict); }
};

// What a run says by itself, before its output is checked.
Judgement judgement_of(Outcome outcome, const Limits& limits);

// The CPU time that each program is allowed.
struct TimeLimits {
  double solution = 0;
  double reference = 0;
};

// Runs the solution and the programs that judge it, once each for a case. Each thread needs its
// own.
class CaseRunner {
 public:
  CaseRunner(const Judging& judging, const Program& solution, Isolation isolation,
             const std::stop_token& stop);

  // The results of the first cases, at least one.
  std::vector<CaseResult> run(std::span<const Case> cases, const TimeLimits& time_limits);

  // Judges an output that the solution did not give here. The reference is not asked.
  CaseResult judge_output(const Case& test, std::string_view output);

  // The same, but the reference is asked, and gets this much time.
  CaseResult compare_output(std::string_view input, Judgement ran, double seconds);

  // Whether outputs that cannot be right are all accepted on this input.
  bool accepts_nonsense(const Case& test);

  // The fault of the checker or the interactor, if it rejects what the reference itself does.
  std::optional<Error> check_helpers(std::string_view input, const Judgement& rejected);

  const Engine& engine() const { return solution_->engine(); }

 private:
  void ask_reference(std::span<const Case> cases, double seconds, std::vector<CaseResult>& results);
  std::vector<CaseResult> run_both(std::span<const Case> cases, const TimeLimits& time_limits);
  std::vector<CaseResult> run_if_valid(std::span<const Case> cases, const TimeLimits& time_limits);
  void check_outputs(std::span<const Case> cases, std::span<CaseResult> results);
  CaseResult run_dialogue(Runner& program, const Case& test, const Limits& limits);
  void take_helper_verdict(Culprit role, const Helper& helper, const Outcome& outcome,
                           std::string_view input, CaseResult& result);
  HelperVerdict check_against_itself(std::string_view input, const std::string& output);

  const Judging& judging_;
  Limits limits_;
  std::unique_ptr<Runner> solution_;
  OtherSolutions others_;
  std::unique_ptr<Runner> reference_;
  std::unique_ptr<Runner> checker_;
  std::unique_ptr<Runner> interactor_;
  bool has_refused_ = false;  // The reference has called an input invalid.
};

}  // namespace refute
