// The making of one input: run the validator, and where it objects, go back a little and try again.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "driver/core/source.h"
#include "driver/problem/testlib/recording.h"
#include "gen/random.h"

namespace refute::proxy {

// What is known of a validator before the first case.
struct ValidatorProfile {
  std::set<Site> sizes;
  std::int64_t fewest_values = 0;      // that any input has, however small the cap
  bool needs_templates = false;        // nothing made from scratch was accepted
  std::vector<std::string> templates;  // valid inputs to vary
};

class Attempt {
 public:
  Attempt(const CaseId& id, const ValidatorProfile& profile);

  bool is_over() const;
  // What to give the proxied validator next, and what came of it.
  std::string next_run();
  void take(Recording recording);

  // The accepted recording, or else one that got far.
  const std::optional<Recording>& furthest() const { return furthest_; }
  bool has_succeeded() const { return furthest_ && furthest_->end == Recording::End::accepted; }

 private:
  const ValidatorProfile* profile_;
  Random random_;
  Size size_;
  std::int64_t cap_;  // falls when inputs of this size are too long or too hard
  int runs_ = 0;
  int stalls_ = 0;
  std::optional<Recording> furthest_;
};

// Carries the attempts through side by side, so that the runs come in batches.
void finish(std::span<Attempt> attempts, Runner& validator, const Limits& limits);

}  // namespace refute::proxy
