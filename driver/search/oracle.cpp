#include "driver/search/oracle.h"

#include <algorithm>
#include <utility>

namespace refute {
namespace {

// The least time after which a candidate is taken to hang. An interpreter needs more to get going.
constexpr double kSnapshotPatience = 0.01;
constexpr double kOtherPatience = 0.1;
constexpr double kCandidateFactor = 5;

}  // namespace

Oracle::Oracle(const Problem& problem, const Program& solution, const Failure& known)
    : known_(known),
      validation_(problem),
      judge_(problem, solution),
      patience_(judge_.full_patience()) {}

bool Oracle::reproduces() {
  const Verdict verdict = known_.judgement.verdict;
  const bool hangs = verdict == Verdict::time_limit;
  const Patience full = judge_.full_patience();
  const Case known = {known_.input};
  Ruling ruling =
      judge_
          .screen({&known, 1},
                  {hangs ? std::min(full.solution, kOtherPatience) : full.solution, full.reference})
          .front();
  if (ruling.fault || ruling.judgement.verdict == Verdict::skipped) return false;

  const double least = judge_.engine() == "snapshot" ? kSnapshotPatience : kOtherPatience;
  const double usual = hangs ? 0 : kCandidateFactor * ruling.judgement.seconds;
  patience_ = {
      std::min(full.solution, least + usual),
      std::min(full.reference, kOtherPatience + kCandidateFactor * ruling.reference_seconds)};
  if (ruling.judgement.verdict == verdict || verdict == Verdict::undefined) return true;
  become_careful();
  return try_valid({&known, 1}).front() == Trial::fails;
}

bool Oracle::become_careful() {
  judge_.distrust_fast_engines();
  if (known_.judgement.verdict == Verdict::time_limit) {
    patience_.solution = judge_.full_patience().solution;
  } else {
    patience_.solution = std::min(judge_.full_patience().solution,
                                  kOtherPatience + kCandidateFactor * known_.judgement.seconds);
  }
  return !std::exchange(is_careful_, true);
}

std::vector<Trial> Oracle::try_valid(std::span<const Case> cases) {
  const Verdict wanted = known_.judgement.verdict;
  std::vector<Trial> trials;
  for (const Ruling& ruling : judge_.screen(cases, patience_)) {
    const Verdict verdict = ruling.judgement.verdict;
    if (ruling.fault || verdict == Verdict::skipped) {
      trials.push_back(Trial::invalid);
      continue;
    }
    const bool fails = wanted != Verdict::undefined
                           ? verdict == wanted
                           : verdict != Verdict::time_limit &&
                                 judge_.sanitize(cases[trials.size()].input).has_value();
    trials.push_back(fails ? Trial::fails : Trial::passes);
    if (fails && wanted == Verdict::undefined) break;
  }
  return trials;
}

// For the first candidates. A validator that crashes on one has not accepted it.
std::vector<bool> Oracle::validity(std::span<const std::string> candidates) {
  for (;; candidates = candidates.first(candidates.size() / 2)) {
    try {
      std::vector<bool> valid;
      for (const auto& error : validation_.check(candidates)) valid.push_back(!error);
      return valid;
    } catch (const Error&) {
      if (candidates.size() == 1) return {false};
    }
  }
}

std::vector<Trial> Oracle::try_inputs(std::span<const std::string> candidates,
                                      const std::function<bool(std::string_view)>& is_plausible) {
  const std::vector<bool> valid = validity(candidates);
  std::vector<Case> cases;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < valid.size(); ++i) {
    if (!valid[i] || (is_plausible && !is_plausible(candidates[i]))) continue;
    cases.push_back({candidates[i]});
    positions.push_back(i);
  }
  std::vector<Trial> trials(valid.size(), Trial::invalid);
  if (cases.empty()) return trials;
  const std::vector<Trial> tried = try_valid(cases);
  for (std::size_t k = 0; k < tried.size(); ++k) trials[positions[k]] = tried[k];
  if (tried.size() < cases.size()) trials.resize(positions[tried.size()]);
  return trials;
}

std::optional<Judgement> Oracle::confirm(const std::string& input) {
  try {
    Judgement judgement = judge_.confirm({input});
    if (known_.judgement.verdict != Verdict::undefined) {
      return judgement.verdict == known_.judgement.verdict ? std::optional(judgement)
                                                           : std::nullopt;
    }
    if (judgement.verdict == Verdict::skipped || !judge_.sanitize(input)) return std::nullopt;
    if (judgement.verdict == Verdict::ok) judgement.verdict = Verdict::undefined;
    return judgement;
  } catch (const Error& error) {
    if (error.culprit == Culprit::refute) throw;
    return std::nullopt;
  }
}

}  // namespace refute
