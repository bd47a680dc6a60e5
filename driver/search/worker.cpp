#include "driver/search/worker.h"

#include <fmt/core.h>

#include <future>

#include "driver/core/on_exit.h"
#include "driver/search/auditor.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kLargestBatch = 512;

class Worker {
 public:
  Worker(const Problem& problem, const Program& solution, SearchState& state, SizeLimit& size_limit)
      : problem_(problem),
        solution_(solution),
        state_(state),
        size_limit_(size_limit),
        inputs_(problem.inputs, state.context().stop),
        judge_(problem.judging, solution, state.context().stop),
        auditor_(judge_, state.options(), state.clock()) {}

  void run(Rounds& rounds) {
    const OnExit done([&] { report(); });
    const auto wants = [&](std::uint64_t position) { return state_.wants(position); };
    for (std::size_t size = 1; const auto batch = rounds.take(size, wants);) {
      const Stopwatch pace;
      std::vector<Observation> results;
      const OnExit give_back([&] { rounds.give_back(*batch, std::move(results)); });
      try {
        run_batch(*batch, results);
      } catch (const Error&) {
        state_.end_at(batch->position() + results.size(), std::nullopt, std::current_exception());
      }
      const double seconds = pace.seconds();
      if (seconds > 2 * time_policy::kBatch) size = (size + 1) / 2;
      if (seconds < time_policy::kBatch && results.size() == size)
        size = std::min(2 * size, kLargestBatch);
    }
  }

 private:
  void report() {
    state_.update([&](SearchFindings& found) {
      if (has_screened_) found.engine = &judge_.engine();
      if (!inputs_.obstacle().empty()) found.obstacle = inputs_.obstacle();
      found.engines_disagreed = found.engines_disagreed || judge_.saw_disagreement();
      found.sanitized_cases += sanitized_;
    });
  }

  void run_batch(const Rounds::Batch& batch, std::vector<Observation>& results) {
    const Proposal& proposal = batch.round->proposal;
    const auto position = [&] { return batch.position() + results.size(); };
    results.reserve(batch.end - batch.begin);
    while (batch.begin + results.size() < batch.end && state_.wants(position())) {
      std::vector<Candidate> made = proposal.make(inputs_, batch.begin + results.size(), batch.end);
      for (std::span rest = made; !rest.empty() && state_.wants(position());) {
        std::vector<CaseResult> screened =
            proposal.check == Check::measure ? measure(rest) : screen(rest);
        auto result = screened.begin();
        for (; !rest.empty() && !state_.has_ended_before(position()); rest = rest.subspan(1)) {
          if (rest.front().is_ready() && result == screened.end()) break;
          Observation next{std::move(rest.front())};
          if (next.candidate.is_ready()) {
            next.result = std::move(*result++);
            conclude(proposal.check, position(), next);
          }
          results.push_back(std::move(next));
        }
        state_.count(screened.size(), screened.empty() ? made.size() : 0);
      }
    }
  }

  // Quick results for the first candidates that are ready.
  std::vector<CaseResult> screen(std::span<const Candidate> candidates) {
    std::vector<Case> cases;
    TimeLimits limits = judge_.real_limits();
    limits.solution = std::min(limits.solution, time_policy::cut_off_after(slowest_));
    const bool can_lower_size = std::ranges::all_of(candidates, &Candidate::has_chosen_size);
    if (can_lower_size) limits.reference = size_limit_.reference_seconds(limits.reference);
    for (const Candidate& candidate : candidates) {
      if (candidate.is_ready()) cases.push_back({candidate.input});
    }
    if (cases.empty()) return {};
    has_screened_ = true;
    return judge_.screen(cases, limits);
  }

  std::vector<CaseResult> measure(std::span<const Candidate> candidates) {
    const auto first = std::ranges::find_if(candidates, &Candidate::is_ready);
    if (first == candidates.end()) return {};
    if (!alone_) alone_.emplace(no_judging_, solution_, Isolation::fresh, state_.context().stop);
    const Case test = {first->input};
    std::vector<CaseResult> results = alone_->run({&test, 1}, judge_.real_limits());
    // A busy machine can make one run too slow.
    const bool is_slow = results.front().judgement.verdict == Verdict::time_limit;
    return is_slow ? alone_->run({&test, 1}, judge_.real_limits()) : results;
  }

  // Turns a quick result into a final one, and ends the search if that is a failure.
  void conclude(Check check, std::uint64_t position, Observation& observation) {
    const auto& [candidate, result] = observation;
    if (check == Check::compare) confirm(position, candidate, observation.result);
    const Verdict verdict = result.judgement.verdict;
    if (check == Check::measure ? verdict == Verdict::time_limit : is_failure(verdict)) {
      state_.end_at(position, failure_of(candidate, result.judgement), nullptr);
    } else if (verdict == Verdict::ok) {
      slowest_ = std::max(slowest_, result.judgement.seconds);
    }
  }

  void confirm(std::uint64_t position, const Candidate& candidate, CaseResult& result) {
    if (candidate.has_chosen_size) size_limit_.learn(candidate.id.size.cap, result);
    Judgement& judgement = result.judgement;
    // With no rules to say otherwise, an empty input is the generator's mistake.
    if (trim_end(candidate.input).empty() && !problem_.inputs.can_validate()) {
      if (result.is_suspect()) judgement.verdict = Verdict::invalid;
    } else if (result.is_suspect()) {
      judgement = judge_.confirm({candidate.input}, &result);
    } else if (judgement.verdict == Verdict::ok) {
      const Audit audit = auditor_.audit(candidate.id, {candidate.input, judgement.expected},
                                         state_.wants_finding(position));
      if (audit.was_sanitized) ++sanitized_;
      if (!audit.is_suspect) return;
      Failure finding = failure_of(candidate, judgement);
      finding.judgement.verdict = Verdict::undefined;
      if (audit.was_sanitized) state_.add_finding(position, audit.is_spare, std::move(finding));
      judgement = judge_.confirm({candidate.input});
    }
  }

  static Failure failure_of(const Candidate& candidate, const Judgement& judgement) {
    return {candidate.input, judgement, candidate.valid_by, std::string(candidate.origin),
            candidate.id.number};
  }

  const Problem& problem_;
  const Program& solution_;
  SearchState& state_;
  SizeLimit& size_limit_;
  ValidInputs inputs_;
  Judge judge_;
  Auditor auditor_;
  const Judging no_judging_;
  std::optional<CaseRunner> alone_;
  double slowest_ = 0;
  std::uint64_t sanitized_ = 0;
  bool has_screened_ = false;
};

}  // namespace

void run_workers(const Problem& problem, const Program& solution, Rounds& rounds,
                 SearchState& state, SizeLimit& size_limit) {
  const auto work = [&] {
    try {
      Worker(problem, solution, state, size_limit).run(rounds);
    } catch (const Interrupted&) {
      return;  // What was found so far still counts.
    } catch (...) {
      state.end_at(0, std::nullopt, std::current_exception());
    }
  };
  std::vector<std::future<void>> workers(state.options().workers);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      const double seconds = state.clock().seconds();
      state.context().progress(fmt::format("searching: {} cases, {:.0f} a second, {:.1f} s",
                                           state.judged(),
                                           static_cast<double>(state.judged()) / seconds, seconds));
    }
  }
  rounds.close(state.findings().last_position);
}

}  // namespace refute
