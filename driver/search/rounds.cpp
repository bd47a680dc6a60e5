#include "driver/search/rounds.h"

#include <algorithm>

namespace refute {
namespace {

constexpr std::uint64_t kLargestRound = 512;
constexpr std::uint64_t kRoundBytes = 1 << 20;  // A round stays in memory until it is observed.

}  // namespace

bool Rounds::propose_round() {
  const std::uint64_t fitting = kRoundBytes * observed_ / (observed_bytes_ + 1);
  const std::uint64_t size =
      std::clamp<std::uint64_t>(std::min(proposed_, fitting), 1, kLargestRound);
  const std::uint64_t most = std::min(size, options_.most_inputs - proposed_);
  for (std::size_t asked = 0; most > 0 && asked < options_.strategies.size(); ++asked) {
    Strategy* strategy = options_.strategies[turn_++ % options_.strategies.size()];
    if (std::optional<Proposal> proposal = strategy->propose(most)) {
      proposed_ += rounds_.emplace_back(Round{strategy, *proposal, proposed_}).proposal.count;
      return true;
    }
  }
  return false;
}

void Rounds::observe_first_round(std::uint64_t last_position) {
  const Round& round = rounds_.front();
  for (const auto& [begin, results] : round.results) {
    for (std::size_t i = 0; i < results.size() && round.position + begin + i <= last_position;
         ++i) {
      ++observed_;
      observed_bytes_ +=
          results[i].candidate.input.size() + results[i].result.judgement.actual.size();
      options_.on_observed(results[i]);
      round.strategy->observe(results[i]);
    }
  }
  rounds_.pop_front();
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
    if (!rounds_.empty() && rounds_.front().open_batches == 0) {
      observe_first_round();
    } else if (rounds_.size() >= options_.most_open_rounds || !propose_round()) {
      if (rounds_.empty()) return std::nullopt;
      given_back_.wait(lock);
    }
  }
}

void Rounds::give_back(const Batch& batch, std::vector<Observation> results) {
  const std::scoped_lock lock(mutex_);
  batch.round->results[batch.begin] = std::move(results);
  --batch.round->open_batches;
  given_back_.notify_all();
}

void Rounds::close(std::uint64_t last_position) {
  while (!rounds_.empty()) observe_first_round(last_position);
}

}  // namespace refute
