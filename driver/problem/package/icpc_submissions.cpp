#include "driver/problem/package/icpc_submissions.h"

#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <vector>

#include "driver/core/strings.h"

namespace refute {
namespace {

using Verdicts = std::vector<std::string>;

// Every test must get a permitted verdict, and some test must get a required one.
struct Expectation {
  Verdicts permitted = {"AC", "WA", "TLE", "RTE"};
  Verdicts required = permitted;
};

Expectation expectation_of_folder(const std::string& folder) {
  static const std::map<std::string, Expectation> kDefaults = {
      {"accepted", {.permitted = {"AC"}}},
      {"rejected", {.required = {"WA", "TLE", "RTE"}}},
      {"wrong_answer", {{"AC", "WA"}, {"WA"}}},
      {"time_limit_exceeded", {{"AC", "TLE"}, {"TLE"}}},
      {"run_time_error", {{"AC", "RTE"}, {"RTE"}}},
      {"brute_force", {{"AC", "TLE", "RTE"}, {"TLE", "RTE"}}}};
  return kDefaults.contains(folder) ? kDefaults.at(folder) : Expectation();
}

// The format's globs have `*` and `{a,b}`. A glob that matches a folder matches all that is in it.
bool glob_matches(const std::string& glob, const std::string& path) {
  const std::string pattern =
      replace_all(replace_all(replace_all(glob, "{", "@("), ",", "|"), "}", ")");
  return fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR | FNM_EXTMATCH) == 0;
}

// The format counts too much memory as a run-time error.
std::vector<Verdict> failures_among(const Verdicts& names) {
  std::vector<Verdict> failures;
  for (const std::string& name : names) {
    if (name == "WA") failures.push_back(Verdict::wrong_answer);
    if (name == "TLE") failures.push_back(Verdict::time_limit);
    if (name == "RTE") append(failures, {Verdict::runtime_error, Verdict::memory_limit});
  }
  return failures;
}

}  // namespace

SubmissionRules submission_rules(const Settings& yaml, const std::string& folder,
                                 const std::string& name) {
  SubmissionRules rules;
  std::vector<Expectation> expectations = {expectation_of_folder(folder)};
  std::optional<bool> is_used_for_time;
  for (const std::string& glob : yaml.keys("")) {
    if (!glob_matches(glob, folder + "/" + name)) continue;
    const auto has = [&](const char* key) { return yaml.has(glob + key); };
    // The folder's own name replaces its defaults. Any other glob adds to them.
    Expectation& expected = glob == folder ? expectations.front() : expectations.emplace_back();
    if (has("/permitted")) expected.permitted = yaml.words(glob + "/permitted");
    if (has("/required")) expected.required = yaml.words(glob + "/required");
    if (has("/language")) rules.language = yaml.text(glob + "/language");
    if (has("/entrypoint")) rules.entry_point = yaml.text(glob + "/entrypoint");
    if (has("/use_for_time_limit")) {
      const std::string use = yaml.text(glob + "/use_for_time_limit");
      if (use != "true") is_used_for_time = use == "lower";
    }
  }
  for (const Expectation& expected : expectations) {
    if (expected.permitted == Verdicts{"AC"}) rules.should_pass = true;
    if (std::ranges::count(expected.required, "AC") == 0) rules.should_pass = false;
    if (std::ranges::count(expected.required, "AC") == 0 && expected.required.size() < 3)
      rules.claimed = failures_among(expected.required);
    if (std::ranges::count(expected.permitted, "TLE") == 0) rules.bounds_time_limit = true;
  }
  rules.bounds_time_limit = is_used_for_time.value_or(rules.bounds_time_limit);
  return rules;
}

}  // namespace refute
