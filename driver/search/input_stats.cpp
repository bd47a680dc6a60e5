#include "driver/search/input_stats.h"

#include <algorithm>

#include "driver/core/hash.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kAnswersCounted = 512;  // a common answer is among the first ones seen
constexpr std::size_t kAnswerBytes = 200;
constexpr std::size_t kMostKeptBytes = 4 << 20;
constexpr std::size_t kLargestKept = 256 << 10;
constexpr std::size_t kLearnedFrom = 300;
constexpr std::uint64_t kEnoughCases = 20;
constexpr double kNearlyAll = 0.98;

}  // namespace

void InputStatsCollector::add_repeat(std::string_view strategy) {
  ++cases_;
  auto counted =
      std::ranges::find(cases_by_strategy_, strategy,
                        [](const auto& entry) -> std::string_view { return entry.first; });
  if (counted == cases_by_strategy_.end())
    counted = cases_by_strategy_.emplace(counted, strategy, 0);
  ++counted->second;
}

void InputStatsCollector::add(const Observation& observation, std::string_view strategy) {
  const Candidate& candidate = observation.candidate;
  add_repeat(strategy);
  ++runs_;
  inputs_.add(candidate.hash);
  const std::size_t tokens = count_tokens(candidate.input);
  fewest_tokens_ = std::min(fewest_tokens_, tokens);
  most_tokens_ = std::max(most_tokens_, tokens);
  if (candidate.check == Check::compare)
    most_compared_tokens_ = std::max(most_compared_tokens_, tokens);
  has_compared_ = has_compared_ || candidate.check == Check::compare;
  if (tokens == 0) ++empty_inputs_;
  add_ranges(candidate);
  add_answer(observation.result.judgement);
}

void InputStatsCollector::add_ranges(const Candidate& candidate) {
  bool is_telling = !candidate.ranges;
  if (candidate.ranges) {
    for (const ObservedRange& range : *candidate.ranges)
      is_telling = widen(ranges_, range) || is_telling;
  }
  if (!is_telling) return;
  const std::size_t bytes = candidate.input.size() + sizeof(std::string);
  if (bytes <= kLargestKept && kept_bytes_ + bytes <= kMostKeptBytes) {
    kept_.push_back(candidate.input);
    kept_bytes_ += bytes;
  } else {
    (candidate.ranges ? has_lost_measured_ : has_lost_unmeasured_) = true;
  }
}

void InputStatsCollector::add_answer(const Judgement& judgement) {
  const std::string& told = judgement.dialogue.empty() ? judgement.actual : judgement.dialogue;
  const bool is_expected_known = judgement.expected && judgement.dialogue.empty();
  const std::string_view answer = trim_end(is_expected_known ? *judgement.expected : told);
  if (answer.empty()) ++empty_answers_;

  const std::uint64_t hash = hash_of(answer);
  if (const auto seen = early_answers_.find(hash); seen != early_answers_.end()) {
    ++seen->second.count;
    return;
  }
  answers_.add(hash);
  if (early_answers_.size() < kAnswersCounted) {
    early_answers_[hash] = {std::string(answer.substr(0, kAnswerBytes)), 1};
  }
}

const InputStatsCollector::Answer& InputStatsCollector::commonest_answer() const {
  const auto count = [](const auto& entry) { return entry.second.count; };
  return std::ranges::max_element(early_answers_, {}, count)->second;
}

// The search's own model is quick, but a testlib validator knows the fields' names. So the inputs
// that tell the ranges are outlined again. Where one of them was lost, no range is claimed.
FieldRanges InputStatsCollector::learned_ranges(const InputSpec& spec, const InputModel* model,
                                                const std::stop_token& stop) const {
  if (has_lost_unmeasured_ || kept_.empty()) return {};
  std::vector<std::string> examples;
  const std::size_t step = 1 + kept_.size() / kLearnedFrom;
  for (std::size_t i = 0; i < kept_.size(); i += step) examples.push_back(kept_[i]);
  const Outliner outliner = spec.structure(examples, stop).outliners.front();
  FieldRanges ranges;
  for (const std::string& input : kept_) {
    const std::optional<Outline> outline = outliner(input);
    if (!outline) return {};
    for (const ObservedRange& range : measure(*outline)) widen(ranges, range);
  }
  if (ranges.size() != ranges_.size()) return has_lost_measured_ ? FieldRanges() : ranges;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (has_lost_measured_) ranges[i].least = std::min(ranges[i].least, ranges_[i].least);
    if (has_lost_measured_) ranges[i].most = std::max(ranges[i].most, ranges_[i].most);
    if (model != nullptr && !model->makes_guesses() && !ranges[i].lowest) {
      ranges[i].lowest = ranges_[i].lowest;
      ranges[i].highest = ranges_[i].highest;
    }
  }
  return ranges;
}

FieldRanges InputStatsCollector::ranges(const InputSpec& spec, const InputModel* model,
                                        const std::stop_token& stop) const {
  // A search from the samples prints its format, so the names must be those of that format.
  if (model == nullptr || (!model->is_exact && !spec.sources.empty()))
    return learned_ranges(spec, model, stop);
  FieldRanges ranges = ranges_;
  for (ObservedRange& range : ranges) {
    if (!model->is_exact && model->makes_guesses()) range.lowest = range.highest = std::nullopt;
  }
  return ranges;
}

InputStats InputStatsCollector::summary(const InputSpec& spec, const InputModel* model,
                                        const std::stop_token& stop) const {
  const Answer& commonest = commonest_answer();
  return {.fewest_tokens = fewest_tokens_,
          .most_tokens = most_tokens_,
          .ranges = ranges(spec, model, stop),
          .distinct_answers = std::min(distinct(), answers_.count()),
          .commonest_answer = commonest.text,
          .commonest_share = static_cast<double>(commonest.count) / static_cast<double>(runs_),
          .most_compared_tokens = most_compared_tokens_,
          .cases_by_strategy = cases_by_strategy_};
}

std::vector<Warning> InputStatsCollector::signs_of_a_weak_pass(bool compares_answers,
                                                               bool has_tried_all) const {
  std::vector<Warning> warnings;
  if (runs_ == 0) return warnings;
  const auto nearly_all = [&](std::uint64_t count) {
    return static_cast<double>(count) >= kNearlyAll * static_cast<double>(runs_);
  };
  if (nearly_all(empty_inputs_)) {
    warnings.push_back({"empty_inputs",
                        "The generator prints nothing. It must print an input on "
                        "standard output."});
  }
  if (!has_tried_all && distinct() == 1 && cases_ > 1) {
    warnings.push_back({"few_distinct_inputs",
                        "Every case had the same input. If a generator made it, note that a "
                        "generator gets its seed as its first argument."});
  } else if (!has_tried_all && distinct() < 1000 && distinct() * kEnoughCases <= cases_) {
    warnings.push_back(
        {"few_distinct_inputs",
         fmt::format("Only {} of the {} inputs were distinct.", distinct(), cases_)});
  }
  if (!compares_answers) return warnings;
  if (nearly_all(empty_answers_)) {
    warnings.push_back({"empty_outputs", "Both programs print nothing, so nothing was compared."});
  } else if (!has_tried_all && cases_ >= kEnoughCases && distinct() > 1 &&
             nearly_all(commonest_answer().count)) {
    warnings.push_back({"few_distinct_answers",
                        "Nearly all answers are the same, so the inputs may miss the hard cases."});
  }
  return warnings;
}

}  // namespace refute
