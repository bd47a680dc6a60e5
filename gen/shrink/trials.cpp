#include "gen/shrink/trials.h"

#include <algorithm>
#include <utility>

namespace refute::shrinking {
namespace {

// Batches grow while nothing fails, because the candidates after a failure are wasted.
constexpr std::size_t kFirstBatch = 4;
constexpr std::size_t kLargestBatch = 128;
constexpr std::size_t kBatchBytes = std::size_t{64} << 10;

std::size_t hash_of(const std::string& input) { return std::hash<std::string>{}(input); }

}  // namespace

Trials::Trials(const ShrinkTask& task)
    : task_(task), best_(*std::ranges::min_element(task.starts, is_smaller)) {
  for (const std::string& start : task.starts) known_[hash_of(start)] = Trial::fails;
}

void Trials::check_stop() const {
  if (task_.should_stop && task_.should_stop()) throw Stopped{};
}

void Trials::discard(std::string_view candidate) {
  work_ += work_of(candidate);
  check_stop();
}

// A known result is used in place of a new run, so the answer does not depend on how much of a
// batch `try_inputs` chooses to try.
std::optional<std::size_t> Trials::first_failure_in(const std::vector<std::string>& batch) {
  std::vector<std::size_t> hashes;
  std::vector<std::string> unknown;
  for (const std::string& candidate : batch) {
    const std::size_t hash = hash_of(candidate);
    const auto known = known_.find(hash);
    if (known == known_.end() && std::ranges::count(hashes, hash) == 0)
      unknown.push_back(candidate);
    hashes.push_back(hash);
    if (known != known_.end() && known->second == Trial::fails) break;
  }
  std::span<const std::string> untried = unknown;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (!known_.contains(hashes[i])) {
      check_stop();
      const std::vector<Trial> trials = task_.try_inputs(untried);
      for (std::size_t j = 0; j < trials.size(); ++j) known_[hash_of(untried[j])] = trials[j];
      tries_ += trials.size();
      untried = untried.subspan(trials.size());
    }
    if (known_.at(hashes[i]) == Trial::fails) return i;
  }
  return std::nullopt;
}

std::optional<Trials::Failure> Trials::first_failure(std::string_view pass,
                                                     const Candidates& candidates) {
  std::size_t drawn = 0;
  for (bool more = true; more;) {
    check_stop();
    const std::size_t wanted = std::clamp(drawn, kFirstBatch, kLargestBatch);
    std::vector<std::string> batch;
    for (std::size_t bytes = 0; batch.size() < wanted && bytes < kBatchBytes;) {
      std::optional<std::string> candidate = candidates();
      more = candidate.has_value();
      if (!more) break;
      bytes += candidate->size();
      work_ += work_of(*candidate);
      batch.push_back(std::move(*candidate));
    }
    if (const auto failing = first_failure_in(batch)) {
      if (is_smaller(batch[*failing], best_)) {
        best_ = batch[*failing];
        if (task_.on_smaller) task_.on_smaller(pass, best_);
      }
      return Failure{std::move(batch[*failing]), drawn + *failing};
    }
    drawn += batch.size();
  }
  return std::nullopt;
}

Trial Trials::trial_of(std::string_view pass, const std::string& candidate) {
  std::optional<std::string> only = candidate;
  first_failure(pass, [&] { return std::exchange(only, std::nullopt); });
  return known_.at(hash_of(candidate));
}

}  // namespace refute::shrinking
