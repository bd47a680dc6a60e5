#pragma once

#include "driver/judge/judge.h"
#include "driver/search/board.h"

namespace refute {

// Looks again, the slow way, at some of the cases that passed: a fast engine can hide a crash, and
// any engine can hide undefined behaviour. One for each worker.
class Auditor {
 public:
  Auditor(Board& board, Judge& judge) : board_(board), judge_(judge) {}

  // If the case is audited and fails, `judgement` says so afterwards. A sanitizer finding goes to
  // the board instead, as the Failure that `as_failure` makes, since the search goes on past it.
  void audit(const CaseId& draw, const std::string& input, Judgement& judgement,
             const std::function<Failure()>& as_failure);

 private:
  bool fails_afresh(const Case& test);
  void note_finding(Failure failure, bool was_due);

  Board& board_;
  Judge& judge_;
  std::uint64_t passes_ = 0;
  std::uint64_t warm_audits_due_ = 0;
  std::size_t longest_ = 0;
  double seconds_ = 0;
};

}  // namespace refute
