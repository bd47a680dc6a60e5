// How refute shares its time, and why. All times are in seconds.
#pragma once

#include <algorithm>
#include <optional>

namespace refute::time_policy {

// Searching: --budget pays for it.

// A worker takes as many cases at once as fit into this time. Longer batches would be no faster,
// and would run further past the budget.
constexpr double kBatch = 0.02;

// Most bugs fall to the first cases, so they get this share of the budget, at most, to themselves.
constexpr double kFirstCasesShare = 0.05;
// Nothing is compiled for tracing, and no input at the limits is tried, before this share is used.
constexpr double kUntracedShare = 0.1;
// Asking a validator for the limits usually takes under a second. It stops at this share.
constexpr double kProbingShare = 0.3;
// Repeated inputs are run again for at most this share, since a solution may be flaky.
constexpr double kRepeatingShare = 0.25;

// A case that takes longer than this is slow. Slow cases of about the same time get this share of
// the search, so a case of 0.5 s waits until the programs have run for 2 s.
constexpr double quick_case(double fastest) { return std::max(0.005, 4 * fastest); }
constexpr double kSlowClassShare = 0.25;
// Predictions far beyond what was seen are too high, and a slow run is cut off anyway.
constexpr double kSlowestExpected = 1;

// A traced build takes about a second to compile, and runs up to twenty times slower. The
// reference's trace is only a second opinion, so it must be cheaper. In a run that repeats, no
// ordinary input may be near the limit.
constexpr double kShortestTracedSearch = 1;
constexpr double kLongestTracedRun = 1;
constexpr double slowest_worth_tracing(bool is_reference, bool must_repeat) {
  return must_repeat ? 0.05 : is_reference ? 0.0005 : 0.02;
}
constexpr double kReferenceTracing = 1.5;  // times as long as tracing the solution, at most
// After a pass, the inputs with no trace may show that a line did run.
constexpr double kLastTracing = 0.5;

// A large input that takes longer than this would run out of time under the sanitizers.
constexpr double kSlowestSanitized = 0.08;

// A run that hangs would cost the whole time limit, so it is cut off early. That is no verdict
// yet: the case is run again in a fresh process under the real limit.
constexpr double cut_off_after(double slowest_pass) { return 0.1 + 10 * slowest_pass; }

// One case that takes the reference longer than this costs as much as thousands of small ones.
constexpr double kSlowReference = 0.25;
// From the samples alone, a size at which the reference takes longer than this grows last.
constexpr double kQuickReference = 0.02;

// At the limits, a reference is worth waiting for only if it is about as fast as the solution.
constexpr double kReferenceSlowdown = 3;
constexpr double reference_at_limits(double solution) {
  return kSlowReference + kReferenceSlowdown * solution;
}

// A limit that was set for a slow reference rises again after a run that took this share of that.
constexpr double kHeadroomShare = 0.125;

// Spare audits are added until audits take this share of a worker's time.
constexpr double kAuditShare = 0.06;
// With no sanitizer build they are only fresh processes, which find less.
constexpr double kFreshAuditShare = 0.03;

// The first cases are all audited, so audits may spend their share of the budget in advance. A run
// with no budget should repeat exactly, so it holds audits back only if they are very slow.
constexpr double most_for_audits(std::optional<double> budget, double elapsed) {
  return budget ? 0.1 + kAuditShare * (*budget + elapsed) : 1 + elapsed / 2;
}

// Confirming: no budget pays for it, so each step is short.

constexpr double kConfirming = 0.25;      // to see whether a failure is flaky
constexpr double kReproducing = 1;        // to see a flaky failure again
constexpr double kCheckingReference = 1;  // to try the reference on the samples
constexpr double kAskingReference = 3;    // for it to say whether a large input is valid
constexpr double kRepeating = 3;          // to see a rare failure again on a fast engine
constexpr double kMemcheck = 5;           // for valgrind to name a line

// A sanitizer run that takes longer is not repeated with every fill of unset memory.
constexpr double kSlowSanitizedRun = 0.25;

// Finding the lines that only failing inputs run may delay the report by this much.
constexpr double kExplaining = 0.5;

// Shrinking: --shrink-budget pays for it, except for compiling.

// Looking for smaller generated failures gets this share. The first cases are the most likely to
// help, so a slow generator may use twice as much for those.
constexpr double kGatheringShare = 0.3;
// If the fast engines misled the shrinker, it runs again in fresh processes for this much more.
constexpr double kRetryShare = 0.25;

// A smaller input should not need much longer than the failure that it came from.
constexpr double candidate_limit(double real_limit, double hang, double known_failure) {
  return std::min(real_limit, hang + 5 * known_failure);
}

}  // namespace refute::time_policy
