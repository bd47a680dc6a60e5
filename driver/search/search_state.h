#pragma once

#include <atomic>
#include <exception>
#include <mutex>

#include "driver/core/failure.h"
#include "driver/core/on_exit.h"
#include "driver/core/run_context.h"
#include "driver/core/stopwatch.h"
#include "driver/judge/case_runner.h"
#include "driver/search/options.h"

namespace refute {

// What the workers found, and what they noticed on the way.
struct SearchFindings {
  std::uint64_t last_position = UINT64_MAX;  // of `failure` or `exception`
  std::optional<Failure> failure;
  std::exception_ptr exception;
  std::optional<Failure> sanitizer_finding;
  std::optional<Failure> guess;
  std::optional<Error> reference_fault;  // on a small input, so the reference is wrong
  std::uint64_t sanitized_cases = 0;
  std::string obstacle;
  std::string limit_of_solution;  // such as "crashes on an input with n = 100"
  std::vector<Warning> about_validator;
  const Engine* engine = nullptr;
  bool engines_disagreed = false;
  bool has_unfinished_audit = false;
};

// What the workers of one search share. All of them may call every method at once.
class SearchState {
 public:
  SearchState(const SearchOptions& options, const RunContext& context)
      : options_(options), context_(context) {}

  const SearchOptions& options() const { return options_; }
  const RunContext& context() const { return context_; }
  const Stopwatch& clock() const { return clock_; }

  // The time that counts against the budget.
  double seconds() const {
    return (is_paused() ? paused_at_.load() : clock_.seconds()) - free_seconds_;
  }
  bool is_paused() const { return paused_at_ > 0; }
  void without_the_clock(const std::function<void()>& prepare) {
    paused_at_ = clock_.seconds();
    const OnExit resume([&] {
      free_seconds_ = free_seconds_ + clock_.seconds() - paused_at_;
      paused_at_ = 0;
    });
    prepare();
  }

  // Whether an input should still be judged. Once something is found, all inputs before it are,
  // also past the budget, so that the first failure is the same for any number of workers.
  bool wants(std::uint64_t position) const {
    if (context_.stop.stop_requested()) return false;
    if (last_position_ != UINT64_MAX) return position < last_position_;
    // A slow start must not use up the budget before one case was judged.
    const bool has_begun = judged_ > 0 || rejected_ > kRejectionsWaitedFor;
    return !options_.seconds || !has_begun || seconds() < *options_.seconds;
  }
  bool has_ended_before(std::uint64_t position) const { return last_position_ < position; }

  void count(std::uint64_t judged, std::uint64_t rejected) {
    judged_ += judged;
    rejected_ += rejected;
  }
  std::uint64_t judged() const { return judged_; }

  // Ends the search here with a failure or an exception, unless an earlier input has ended it.
  void end_at(std::uint64_t position, std::optional<Failure> failure, std::exception_ptr thrown) {
    update([&](SearchFindings& found) {
      if (position >= found.last_position) return;
      last_position_ = found.last_position = position;
      found.failure = std::move(failure);
      found.exception = std::move(thrown);
    });
  }

  // The search goes on past a sanitizer's finding, but later inputs need no more audits. A finding
  // of a spare audit depends on time, so any other finding replaces it.
  bool wants_finding(std::uint64_t position) const { return position < finding_position_; }
  void add_finding(std::uint64_t position, bool is_spare, Failure failure) {
    update([&](SearchFindings& found) {
      if (is_spare ? found.sanitizer_finding.has_value() : !wants_finding(position)) return;
      if (!is_spare) finding_position_ = position;
      found.sanitizer_finding = std::move(failure);
    });
  }

  // The search goes on past these too. Of each, the first one is kept.
  void add_guess(std::uint64_t position, Failure failure) {
    update([&](SearchFindings& found) {
      if (position >= guess_position_) return;
      guess_position_ = position;
      found.guess = std::move(failure);
    });
  }
  // Whether the reference has called any input invalid, so that the rules alone are not enough.
  void note_refusal() { has_refusal_ = true; }
  bool has_refusal() const { return has_refusal_; }
  void note_limit_of_solution(const std::string& failure) {
    if (!has_limit_of_solution_.exchange(true))
      update([&](SearchFindings& found) { found.limit_of_solution = failure; });
  }
  bool has_limit_of_solution() const { return has_limit_of_solution_; }
  bool wants_reference_fault(std::uint64_t position) const { return position < fault_position_; }
  void add_reference_fault(std::uint64_t position, Error fault) {
    update([&](SearchFindings& found) {
      if (!wants_reference_fault(position)) return;
      fault_position_ = position;
      found.reference_fault = std::move(fault);
    });
  }

  template <class Change>
  void update(const Change& change) {
    const std::scoped_lock lock(mutex_);
    change(findings_);
  }
  // Call it when the workers have ended.
  const SearchFindings& findings() const { return findings_; }

 private:
  static constexpr std::uint64_t kRejectionsWaitedFor = 512;

  const SearchOptions& options_;
  const RunContext& context_;
  Stopwatch clock_;
  std::atomic<std::uint64_t> judged_ = 0;
  std::atomic<std::uint64_t> rejected_ = 0;
  std::atomic<std::uint64_t> last_position_ = UINT64_MAX;
  std::atomic<std::uint64_t> finding_position_ = UINT64_MAX;
  std::atomic<std::uint64_t> guess_position_ = UINT64_MAX;
  std::atomic<std::uint64_t> fault_position_ = UINT64_MAX;
  std::atomic<bool> has_refusal_ = false;
  std::atomic<bool> has_limit_of_solution_ = false;
  std::atomic<double> paused_at_ = 0;
  std::atomic<double> free_seconds_ = 0;
  std::mutex mutex_;
  SearchFindings findings_;
};

}  // namespace refute
