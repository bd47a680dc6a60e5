#pragma once

#include "driver/core/error.h"
#include "driver/core/problem.h"
#include "driver/core/verdict.h"

namespace refute {

struct Case {
  std::string_view input;
  std::optional<std::string_view> answer;  // if it is known, the reference is not asked
};

// A judgement, unless a helper program is at fault.
struct Ruling {
  Judgement judgement;
  std::shared_ptr<const Error> fault;
  double reference_seconds = 0;
  std::string_view engine;  // that ran the solution

  bool needs_a_look() const { return fault || is_failure(judgement.verdict); }
};

// The CPU time that each program is allowed.
struct Patience {
  double solution = 0;
  double reference = 0;
};

// The programs that judge a case, all on their quickest engines or all in fresh processes. Each
// ruling comes from one run of each. Not to be shared between threads.
class Panel {
 public:
  enum class Pace { fast, fresh };

  Panel(const Problem& problem, const Program& solution, Pace pace);

  // Rulings on the first cases, at least one.
  std::vector<Ruling> rule(std::span<const Case> cases, const Patience& patience);

  // The fault of the checker or the interactor, if it does not accept the reference's own work.
  std::optional<Error> doubt_helpers(std::string_view input, const Judgement& rejected);

  std::string_view engine() const { return solution_->engine(); }

 private:
  void ask_reference(std::span<const Case> cases, double seconds, std::vector<Ruling>& rulings);
  void check_outputs(std::span<const Case> cases, std::span<Ruling> rulings);
  Ruling rule_on_dialogue(Runner& program, const Case& test, const Limits& limits);
  void take_helper_verdict(Culprit role, const Helper& helper, const Outcome& outcome,
                           std::string_view input, Ruling& ruling) const;

  const Problem& problem_;
  std::unique_ptr<Runner> solution_;
  std::unique_ptr<Runner> reference_;
  std::unique_ptr<Runner> checker_;
  std::unique_ptr<Runner> interactor_;
};

}  // namespace refute
