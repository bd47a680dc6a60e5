#include "driver/search/lines_run.h"

#include "driver/core/stopwatch.h"
#include "driver/core/time_policy.h"
#include "driver/search/tracer.h"

namespace refute {
namespace {

constexpr std::size_t kMostUntraced = 50'000;
constexpr std::size_t kMostUntracedBytes = 2 << 20;
constexpr std::size_t kTracedAtOnce = 64;
constexpr std::size_t kFewestTraces = 100;

}  // namespace

void LinesRun::add(const Observation& observation) {
  const auto& [candidate, result] = observation;
  if (result.judgement.verdict != Verdict::ok) return;
  coverage_.add(result.trace);
  coverage_.add(result.sanitized_trace);
  if (!result.trace.empty() || !result.sanitized_trace.empty()) {
    ++traces_;
    return;
  }
  if (candidate.input.size() > longest_untraced_.size()) longest_untraced_ = candidate.input;
  if (untraced_.size() < kMostUntraced &&
      untraced_bytes_ + candidate.input.size() <= kMostUntracedBytes) {
    untraced_bytes_ += untraced_.emplace_back(candidate.input).size();
  }
}

std::optional<std::vector<std::size_t>> LinesRun::lines_not_run(const Program& solution,
                                                                const std::stop_token& stop) {
  const auto unrun_lines = [&] {
    std::vector<std::size_t> lines = coverage_.lines(kLineNotRun);
    std::erase_if(lines, [&](std::size_t line) { return !solution.has_code_on(line); });
    return lines;
  };
  const auto is_settled = [&] { return coverage_.is_known() && unrun_lines().empty(); };
  if (!longest_untraced_.empty()) untraced_.push_front(std::move(longest_untraced_));
  const std::unique_ptr<Runner> traced = is_settled() || untraced_.empty()
                                             ? nullptr
                                             : solution.open(Isolation::fast, stop, Build::traced);
  const Stopwatch tracing;
  while (traced && !untraced_.empty() && !is_settled() &&
         tracing.seconds() < time_policy::kLastTracing) {
    std::vector<Job> jobs;
    for (std::size_t i = 0; i < std::min(kTracedAtOnce, untraced_.size()); ++i)
      jobs.push_back({.input = untraced_[i]});
    // A batch ends early if it is slow, so the time is checked again soon.
    for (const Outcome& outcome : traced->run(jobs, kTracedLimits)) {
      if (!outcome.succeeded() || outcome.trace.empty()) return std::nullopt;
      coverage_.add(outcome.trace);
      ++traces_;
      untraced_.pop_front();
    }
  }
  const bool has_too_few = !is_settled() && !untraced_.empty() && traces_ < kFewestTraces;
  if (!coverage_.is_known() || has_too_few) return std::nullopt;
  return unrun_lines();
}

}  // namespace refute
