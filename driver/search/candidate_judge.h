#pragma once

#include "driver/search/auditor.h"
#include "driver/search/guess_filter.h"
#include "driver/search/reference_limits.h"
#include "driver/search/search_state.h"
#include "driver/search/strategy.h"

namespace refute {

// Judges a worker's candidates, each as its Check says, and tells the search what it finds.
class CandidateJudge {
 public:
  CandidateJudge(const Problem& problem, const Program& solution, SearchState& state,
                 ReferenceLimits& limits);

  // Quick results for the first candidates that are ready. There is at least one if any is ready.
  std::vector<CaseResult> screen(std::span<const Candidate> candidates);

  // Turns a quick result into a final one. A failure ends the search at this position.
  void conclude(Observation& observation, std::uint64_t position, std::string_view strategy);

  void report(SearchFindings& found) const;

 private:
  void conclude_comparison(Observation& observation);
  void conclude_run(Observation& observation);
  void compare_if_reference_keeps_up(Observation& observation);
  bool breaks_rules(const Candidate& candidate) const;
  bool is_worth_showing(const Observation& failed);
  bool is_empty_by_mistake(const Candidate& candidate) const;
  void ask_whether_valid(Observation& observation);
  void learn_about_reference(Observation& observation);
  void note_reference_fault(const Candidate& candidate, CaseResult& result);
  void add_finding(const Observation& observation, bool is_spare);
  Failure failure_of(const Observation& observation) const;

  const Problem& problem_;
  const Program& solution_;
  SearchState& state_;
  ReferenceLimits& limits_;
  const Judging no_judging_;
  Judge judge_;
  Judge alone_;  // runs only the solution
  Auditor auditor_;
  std::optional<GuessFilter> guess_filter_;  // opened for the first guess
  std::uint64_t position_ = 0;  // of the candidate that is being concluded, like the next one
  std::string_view strategy_;
  double slowest_ = 0;
  std::uint64_t sanitized_ = 0;
  bool has_screened_ = false;
  bool has_unfinished_audit_ = false;
};

}  // namespace refute
