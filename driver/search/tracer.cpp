#include "driver/search/tracer.h"

#include "driver/core/stopwatch.h"

namespace refute {

Tracer::Tracer(const Program& solution, const Program& reference, const SearchOptions& options,
               const std::stop_token& stop)
    : solution_(solution.open(Isolation::fast, stop, Build::traced)),
      reference_(reference ? reference.open(Isolation::fast, stop, Build::traced) : nullptr),
      must_repeat_(options.must_repeat()) {}

void Tracer::add_traces(std::span<Observation> observations) {
  constexpr std::size_t kLargestTraced = 32 << 10;
  for (const bool is_reference : {false, true}) {
    Runner* traced = is_reference ? reference_.get() : solution_.get();
    const bool is_over_its_share = is_reference && solution_ && !must_repeat_ &&
                                   seconds_[1] > time_policy::kReferenceTracing * seconds_[0];
    if (traced == nullptr || is_over_its_share) continue;
    const Stopwatch tracing;
    const double slowest = time_policy::slowest_worth_tracing(is_reference, must_repeat_);
    std::vector<Job> jobs;
    std::vector<Trace*> targets;
    for (auto& [candidate, result] : observations) {
      const bool has_passed = candidate.is_ready() && result.judgement.verdict == Verdict::ok;
      const bool has_run = !is_reference || candidate.check == Check::compare;
      const double seconds = is_reference ? result.reference_seconds : result.judgement.seconds;
      if (!has_passed || !has_run || seconds > slowest || candidate.input.size() > kLargestTraced)
        continue;
      jobs.push_back({.input = candidate.input});
      targets.push_back(is_reference ? &result.reference_trace : &result.trace);
    }
    std::vector<Outcome> outcomes = traced->run_all(jobs, kTracedLimits);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (outcomes[i].succeeded()) *targets[i] = std::move(outcomes[i].trace);
    }
    seconds_.at(is_reference ? 1 : 0) += tracing.seconds();
  }
}

}  // namespace refute
