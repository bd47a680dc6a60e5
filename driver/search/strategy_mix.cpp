#include "driver/search/strategy_mix.h"

#include <algorithm>

#include "driver/core/time_policy.h"

namespace refute {
namespace {

constexpr double kRoundBytes = 1 << 20;  // A round stays in memory until it is observed.
constexpr double kBytesOfOneRun = 200;   // Starting a run costs about as much as reading these.

}  // namespace

void StrategyMix::retire_all() {
  for (Member& member : members_) member.is_retired = true;
}

void StrategyMix::restart(Cost cost) {
  cost_ = cost;
  for (Member& member : members_) {
    member.spent = 0;
    member.proposed_before_restart = member.proposed;
  }
}

double StrategyMix::cost_of_one(const Member& member) const {
  const auto observed = static_cast<double>(member.observed);
  if (cost_ == Cost::seconds)
    return observed == 0 ? time_policy::kBatch : member.seconds / observed;
  return cost_ == Cost::inputs || observed == 0 ? 1 : 1 + member.bytes / observed / kBytesOfOneRun;
}

// Short rounds give feedback soon, and long ones cost less. So they start short, and grow.
std::size_t StrategyMix::round_size(const Member& member) const {
  const auto observed = static_cast<double>(member.observed);
  double size = 1 + static_cast<double>(member.proposed - member.proposed_before_restart) /
                        (cost_ == Cost::inputs ? 8 : 1);
  size = std::min(size, cost_ == Cost::seconds ? 512.0 * workers_ : 256);
  if (cost_ == Cost::seconds)
    size = std::min(size, time_policy::kBatch * workers_ / cost_of_one(member));
  if (member.bytes > 0) size = std::min(size, kRoundBytes * observed / member.bytes);
  return static_cast<std::size_t>(std::max(size, 1.0));
}

std::optional<Proposal> StrategyMix::propose(Turn turn) {
  std::vector<Member*> order;
  for (Member& member : members_) {
    if (!member.is_retired && !member.novelty.has_run_out()) order.push_back(&member);
  }
  std::ranges::stable_sort(order, {}, [](const Member* member) {
    const bool has_head_start =
        member->proposed < member->head_start && member->seconds < member->head_start_seconds;
    const bool goes_first = has_head_start || member->strategy->is_urgent();
    return std::pair(!goes_first, member->spent / member->share);
  });
  for (Member* member : order) {
    Turn own = turn;
    own.most = std::min(turn.most, round_size(*member));
    std::optional<Proposal> proposal = member->strategy->propose(own);
    if (!proposal) continue;
    proposal->strategy = member->name;
    proposal->owner = member->strategy;
    proposal->estimated_cost = static_cast<double>(proposal->count) * cost_of_one(*member);
    member->spent += proposal->estimated_cost;
    member->proposed += proposal->count;
    return proposal;
  }
  return std::nullopt;
}

void StrategyMix::observe(const Rounds::Round& round) {
  Member& member = *std::ranges::find(members_, round.proposal.owner, &Member::strategy);
  const bool is_since_restart = member.observed >= member.proposed_before_restart;
  double bytes = 0;
  for (const auto& [begin, results] : round.results) {
    for (const Observation& observation : results) {
      const Candidate& candidate = observation.candidate;
      bytes += static_cast<double>(
          candidate.input.size() +
          (observation.was_judged() ? observation.result.judgement.actual.size() : 0));
      if (candidate.state == Candidate::State::over_quota) continue;
      // A source's own cases are not given up because they are rejected. The user should hear of
      // that.
      member.novelty.count(candidate.is_from_model ? observation.was_judged()
                                                   : candidate.state != Candidate::State::repeated);
      member.strategy->observe(observation);
    }
  }
  member.observed += round.proposal.count;
  member.bytes += bytes;
  member.seconds += round.seconds;
  if (cost_ == Cost::inputs || !is_since_restart) return;
  const double cost = cost_ == Cost::seconds
                          ? round.seconds
                          : static_cast<double>(round.proposal.count) + bytes / kBytesOfOneRun;
  member.spent += cost - round.proposal.estimated_cost;
}

}  // namespace refute
