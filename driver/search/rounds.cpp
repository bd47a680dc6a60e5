#include "driver/search/rounds.h"

#include <algorithm>
#include <utility>

namespace refute {

bool Rounds::propose_round() {
  if (must_observe_ || rounds_.size() >= options_.most_open_rounds) return false;
  std::optional<Proposal> proposal = options_.propose(proposed_);
  must_observe_ = !proposal;
  if (proposal)
    proposed_ += rounds_.emplace_back(Round{std::move(*proposal), proposed_}).proposal.count;
  return !must_observe_;
}

void Rounds::observe_first_round() {
  options_.observe(rounds_.front());
  rounds_.pop_front();
  must_observe_ = false;
}

std::optional<Rounds::Batch> Rounds::take(std::size_t most,
                                          const std::function<bool(std::uint64_t)>& wants) {
  std::unique_lock lock(mutex_);
  for (;;) {
    if (!rounds_.empty() && rounds_.back().taken < rounds_.back().proposal.count) {
      Round& round = rounds_.back();
      if (!wants(round.position + round.taken)) return std::nullopt;
      const std::size_t end = std::min(round.taken + most, round.proposal.count);
      ++round.open_batches;
      return Batch{&round, std::exchange(round.taken, end), end};
    }
    if (!wants(proposed_)) return std::nullopt;
    const bool can_observe = !rounds_.empty() && rounds_.front().open_batches == 0;
    if ((options_.must_repeat || !can_observe) && propose_round()) continue;
    if (rounds_.empty()) return std::nullopt;
    can_observe ? observe_first_round() : given_back_.wait(lock);
  }
}

void Rounds::give_back(const Batch& batch, std::vector<Observation> results, double seconds) {
  const std::scoped_lock lock(mutex_);
  batch.round->results[batch.begin] = std::move(results);
  batch.round->seconds += seconds;
  --batch.round->open_batches;
  given_back_.notify_all();
}

void Rounds::close(std::uint64_t last_position) {
  while (!rounds_.empty() && rounds_.front().position <= last_position) {
    for (auto& [begin, results] : rounds_.front().results) {
      const std::uint64_t first = rounds_.front().position + begin;
      if (first + results.size() > last_position)
        results.resize(first > last_position ? 0 : last_position - first + 1);
    }
    observe_first_round();
  }
}

}  // namespace refute
