#pragma once

#include "driver/core/stopwatch.h"
#include "driver/judge/judge.h"
#include "driver/search/options.h"

namespace refute {

struct Audit {
  bool was_sanitized = false;
  bool ran_out_of_time = false;      // under the sanitizers
  bool is_spare = false;             // Only spare time, or the input's length, made it run.
  bool is_suspect = false;           // The sanitizers found something, or there is a `failure`.
  std::optional<Judgement> failure;  // confirmed, and worse than a sanitizer's finding
};

// Runs some of the cases that passed again, the slow way. A fast engine can hide a crash, and it
// has one hash seed. Any engine can hide undefined behaviour. Each worker has its own.
class Auditor {
 public:
  Auditor(Judge& judge, const SearchOptions& options, const Stopwatch& search_clock)
      : judge_(judge), options_(options), clock_(search_clock) {}

  Audit audit(const CaseId& id, const Case& passed, bool wants_finding);

 private:
  bool is_fresh_run_due();
  bool has_spare_time(bool sanitizes);
  void sanitize(const CaseId& id, const Case& passed, Audit& audit);

  Judge& judge_;
  const SearchOptions& options_;
  const Stopwatch& clock_;
  std::uint64_t passes_ = 0;
  std::uint64_t fresh_audits_due_ = 0;
  std::size_t longest_ = 0;
  double seconds_ = 0;
};

}  // namespace refute
