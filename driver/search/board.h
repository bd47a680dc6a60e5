// What the workers of one search share.
#pragma once

#include <atomic>
#include <exception>
#include <limits>
#include <mutex>

#include "driver/core/stopwatch.h"
#include "driver/search/search.h"
#include "driver/search/tally.h"

namespace refute {

struct Board {
  static constexpr std::uint64_t kNone = std::numeric_limits<std::uint64_t>::max();

  // Whether a case should still be judged. Once something is found, all cases before it are, budget
  // or not, so that the first failure is the same for any number of workers.
  bool wants(std::uint64_t number) const {
    if (last_number != kNone) return number < last_number;
    if (options.cases && number > *options.cases) return false;
    return !options.seconds || !has_progressed || clock.seconds() < *options.seconds;
  }

  // Ends the search at this case with a failure or an exception, unless an earlier case has.
  void end_at(std::uint64_t number, std::optional<Failure> found, std::exception_ptr thrown) {
    const std::scoped_lock lock(mutex);
    if (number >= last_number) return;
    last_number = number;
    failure = std::move(found);
    exception = std::move(thrown);
  }

  const Problem& problem;
  const Program& solution;
  const SearchOptions& options;
  Stopwatch clock = {};

  std::atomic<std::uint64_t> next_position = 0;
  std::atomic<std::uint64_t> last_number = kNone;
  std::atomic<bool> has_progressed = false;
  std::atomic<std::uint64_t> largest_cap = kNone;  // that the reference can answer quickly
  std::atomic<std::uint64_t> finding_number = kNone;
  std::atomic<std::uint64_t> skipped = 0;
  std::atomic<std::uint64_t> too_large = 0;
  std::atomic<std::uint64_t> rejected = 0;
  std::atomic<std::uint64_t> blank = 0;  // empty inputs that a program could not take
  std::atomic<std::uint64_t> sanitized = 0;

  std::mutex mutex = {};  // guards all below
  Tally tally = {};
  std::optional<Failure> failure = {};
  std::exception_ptr exception = {};
  std::optional<Failure> finding = {};
  std::optional<Failure> extra_finding = {};  // from an audit that only spare time allowed
  std::string obstacle = {};
  std::string engine = {};
  std::string unrepeatable_source = {};
  bool engines_disagreed = false;
};

}  // namespace refute
