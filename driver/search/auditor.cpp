#include "driver/search/auditor.h"

#include <algorithm>
#include <bit>

namespace refute {
namespace {

constexpr double kAuditShare = 0.06;  // of a worker's time; audits are topped up to it
constexpr std::uint64_t kPassesPerClockReading = 16;

// Audits are dense at first, so under a budget they may spend their share of it ahead. A run of a
// fixed number of cases is meant to repeat, and holds them back only if they are very slow.
double seconds_allowed(const Board& board) {
  const double elapsed = board.clock.seconds();
  if (!board.options.seconds) return 1 + elapsed / 2;
  return 0.1 + kAuditShare * (*board.options.seconds + elapsed);
}

}  // namespace

void Auditor::audit(const CaseId& draw, const std::string& input, Judgement& judgement,
                    const std::function<Failure()>& as_failure) {
  const bool sanitizes = judge_.can_sanitize() && draw.number < board_.finding_number;
  const bool forced = sanitizes && board_.options.sanitize == Sanitize::always;
  const bool due = forced || is_audited(draw);
  // An array that is too short shows only on the longest inputs.
  const bool is_record = input.size() > longest_ + longest_ / 4;
  const bool has_time = ++passes_ % kPassesPerClockReading == 0 && board_.options.seconds &&
                        seconds_ < kAuditShare * board_.clock.seconds();
  if (!due && !(sanitizes && (is_record || has_time))) return;
  if (!forced && seconds_ > seconds_allowed(board_)) return;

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
