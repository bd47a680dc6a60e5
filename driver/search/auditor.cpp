#include "driver/search/auditor.h"

#include <bit>

#include "driver/core/time_policy.h"

namespace refute {

Audit Auditor::audit(const CaseId& id, const Case& passed, bool wants_finding) {
  constexpr std::uint64_t kPassesPerClockReading = 16;
  const bool sanitizes = wants_finding && judge_.can_sanitize();
  const bool is_forced = sanitizes && options_.sanitize == Sanitize::always;
  const bool is_due = is_forced || is_audited(id);
  // An array that is too short shows only on the longest inputs.
  const bool is_longest = passed.input.size() > longest_ + longest_ / 4;
  const bool has_time = ++passes_ % kPassesPerClockReading == 0 && options_.seconds &&
                        seconds_ < time_policy::kAuditShare * clock_.seconds();
  if (!is_due && !(sanitizes && (is_longest || has_time))) return {};
  if (!is_forced && seconds_ > time_policy::most_for_audits(options_.seconds, clock_.seconds())) {
    return {};
  }
  const Stopwatch auditing;
  const bool is_suspect =
      sanitizes ? judge_.sanitize(passed.input).has_value() : fails_when_fresh(passed);
  if (sanitizes) longest_ = std::max(longest_, passed.input.size());
  seconds_ += auditing.seconds();
  return {sanitizes, !is_due, is_suspect};
}

// Starting an interpreter is slow, and a warm one hides much less than a snapshot can.
bool Auditor::fails_when_fresh(const Case& test) {
  const Engine& engine = judge_.engine();
  const bool is_worth_it =
      engine.hides_crashes || (engine.keeps_state && std::has_single_bit(++fresh_audits_due_));
  return is_worth_it && judge_.run_fresh(test).is_suspect();
}

}  // namespace refute
