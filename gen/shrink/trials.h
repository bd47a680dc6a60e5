// Tries candidates in batches, never tries one twice, and counts the work.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gen/shrink/shrink.h"

namespace refute::shrinking {

// Budgets count work and not time, so that shrinking gives the same result each time. One unit is
// about the time that C++ programs need to read one byte, so ten million take about a second.
using Work = std::uint64_t;

constexpr Work work_of(std::string_view candidate) { return 300 + candidate.size(); }

// Thrown once the task says to stop.
struct Stopped {};

class Trials {
 public:
  // Gives the next candidate, or nothing at the end.
  using Candidates = std::function<std::optional<std::string>()>;

  struct Failure {
    std::string input;
    std::size_t number = 0;  // how many candidates came before it
  };

  explicit Trials(const ShrinkTask& task);

  // May draw a few candidates past the failure, which are then not tried.
  std::optional<Failure> first_failure(std::string_view pass, const Candidates& candidates);
  Trial trial_of(std::string_view pass, const std::string& candidate);
  // Counts the work for a candidate that was made but is not worth trying.
  void discard(std::string_view candidate);

  const std::string& best() const { return best_; }
  std::uint64_t tries() const { return tries_; }
  Work work() const { return work_; }

 private:
  std::optional<std::size_t> first_failure_in(const std::vector<std::string>& batch);
  void check_stop() const;

  const ShrinkTask& task_;
  std::unordered_map<std::size_t, Trial> known_;  // by the hash of the input
  std::string best_;
  std::uint64_t tries_ = 0;
  Work work_ = 0;
};

}  // namespace refute::shrinking
