#include "driver/search/left_out.h"

#include <fmt/format.h>

#include "driver/core/strings.h"
#include "gen/text.h"

namespace refute {

void LeftOut::add(const Observation& observation) {
  const auto& [candidate, result] = observation;
  if (result.judgement.verdict == Verdict::skipped) {
    if (candidate.valid_by == ValidBy::inferred && !result.has_undefined_answer) return;
    ++(result.has_undefined_answer ? undefined_ : result.fault ? crashed_ : unanswered_);
  } else if (candidate.is_from_model) {
    return;  // A strategy that misses only tries again.
  } else if (candidate.state == Candidate::State::too_large) {
    ++too_large_;
  } else if (candidate.state == Candidate::State::rejected) {
    ++rejected_;
  } else if (result.judgement.verdict == Verdict::invalid) {
    ++(trim_end(candidate.input).empty() ? empty_ : refused_);
  }
}

std::string LeftOut::about_reference() const {
  std::vector<std::string> sentences = limits_.describe();
  const std::string advice = unanswered_ > 0 && reference_.language == "python3"
                                 ? " PyPy may be faster: try --brute-lang pypy3."
                                 : "";
  if (!sentences.empty())
    return join(sentences, " ") + " Answers to larger inputs were not compared." + advice;
  if (crashed_ > 0)
    sentences.push_back(
        fmt::format("The reference crashed on {} cases, which were skipped.", crashed_));
  if (undefined_ > 0) {
    sentences.push_back(fmt::format(
        "The reference has undefined behaviour on {} cases, which were skipped.", undefined_));
  }
  if (unanswered_ > 0) {
    sentences.push_back(fmt::format(
        "The reference ran out of time or memory on {} cases, which were skipped. Generate smaller "
        "inputs, or raise --helper-time-limit.",
        unanswered_));
  }
  return join(sentences, " ") + advice;
}

std::string LeftOut::about_empty_inputs() const {
  return fmt::format("The generator prints nothing: {} empty inputs were left out.", empty_);
}

std::string LeftOut::about_rejections(const std::string& obstacle) const {
  if (refused_ > rejected_)
    return fmt::format("The reference called {} generated inputs invalid, with exit code 77.",
                       refused_);
  return fmt::format("{} generated inputs were rejected, the last by this rule: {}", rejected_,
                     obstacle);
}

std::vector<Warning> LeftOut::warnings(std::uint64_t judged, const std::string& obstacle) const {
  std::vector<Warning> all;
  if (const std::string text = about_reference(); !text.empty())
    all.push_back({"slow_reference", text});
  if (empty_ > 0) all.push_back({"empty_inputs", about_empty_inputs()});
  if (rejected_ + refused_ > 4 * judged)
    all.push_back({"mostly_rejected", about_rejections(obstacle)});
  return all;
}

Error LeftOut::nothing_judged(const InputSpec& spec, const std::string& obstacle) const {
  const std::string start = "no case could be judged. ";
  if (skipped() > 0) return {kExitFault, Culprit::reference, start + about_reference()};
  if (empty_ > 0) return {kExitFault, Culprit::generator, start + about_empty_inputs()};
  if (rejected_ + refused_ == 0)
    return {kExitFault, Culprit::usage, start + "This shard has none."};
  const Culprit culprit = refused_ > rejected_      ? Culprit::reference
                          : spec.validators.empty() ? Culprit::format
                                                    : Culprit::validator;
  return {kExitFault, culprit, start + about_rejections(obstacle)};
}

}  // namespace refute
