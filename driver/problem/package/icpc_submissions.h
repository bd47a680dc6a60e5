// What an ICPC package says of a submission, by its folder and in submissions.yaml.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/core/verdict.h"
#include "driver/problem/package/settings.h"

namespace refute {

struct SubmissionRules {
  std::optional<bool> should_pass;  // nothing if it may either pass or fail
  bool bounds_time_limit = false;   // The time limit must leave room for it.
  std::string language;             // a code of the format; empty: by extension
  std::string entry_point;          // empty: the usual one
  std::vector<Verdict> claimed;     // the failures that it must have one of; empty: any
};

// `folder` is such as "accepted", and `name` is the file or folder in it.
SubmissionRules submission_rules(const Settings& yaml, const std::string& folder,
                                 const std::string& name);

}  // namespace refute
