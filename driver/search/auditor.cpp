#include "driver/search/auditor.h"

#include <algorithm>
#include <bit>

namespace refute {
namespace {

// The shares of a worker's time that audits are topped up to, and are held to.
constexpr double kLeastAuditShare = 0.06;
constexpr double kMostAuditShare = 0.4;
constexpr double kAuditSecondsAlwaysAllowed = 0.25;
constexpr std::uint64_t kPassesPerClockReading = 16;

}  // namespace

void Auditor::audit(const Draw& draw, const std::string& input, Judgement& judgement,
                    const std::function<Failure()>& as_failure) {
  const bool sanitizes = judge_.can_sanitize() && draw.number < board_.finding_number;
  const bool forced = sanitizes && board_.options.sanitize == Sanitize::always;
  const bool due = forced || is_audited(draw);
  // An array that is too short shows only on the longest inputs.
  const bool is_record = input.size() > longest_ + longest_ / 4;
  const bool has_time = ++passes_ % kPassesPerClockReading == 0 && board_.options.seconds &&
                        seconds_ < kLeastAuditShare * board_.clock.seconds();
  if (!due && !(sanitizes && (is_record || has_time))) return;
  if (!forced && seconds_ > kAuditSecondsAlwaysAllowed + kMostAuditShare * board_.clock.seconds())
    return;

  const Stopwatch auditing;
  const bool suspect =
      sanitizes ? judge_.sanitize(input).has_value() : fails_afresh({input, judgement.expected});
  if (sanitizes) {
    ++board_.sanitized;
    longest_ = std::max(longest_, input.size());
    if (suspect) note_finding(as_failure(), due);
  }
  if (suspect) judgement = judge_.confirm({input});
  seconds_ += auditing.seconds();
}

// Starting an interpreter is dear, and a warm one hides far less than a snapshot can.
bool Auditor::fails_afresh(const Case& test) {
  const std::string_view engine = judge_.engine();
  const bool is_worth_it =
      engine == "snapshot" || (engine == "warm" && std::has_single_bit(++warm_audits_due_));
  return is_worth_it && judge_.rule_afresh(test).needs_a_look();
}

void Auditor::note_finding(Failure failure, bool was_due) {
  const std::scoped_lock lock(board_.mutex);
  if (!was_due) {
    if (!board_.extra_finding) board_.extra_finding = std::move(failure);
  } else if (*failure.case_number < board_.finding_number) {
    board_.finding_number = *failure.case_number;
    board_.finding = std::move(failure);
  }
}

}  // namespace refute
