#include "driver/search/input_stats.h"

#include <algorithm>

#include "driver/core/hash.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kAnswersCounted = 512;  // a common answer is among the first ones seen
constexpr std::size_t kAnswerBytes = 200;
constexpr std::size_t kSampleBytes = 512 << 10;
constexpr std::size_t kSampleInputs = 1000;
constexpr std::size_t kLargestOutlined = 1 << 20;
constexpr std::uint64_t kEnoughCases = 20;
constexpr double kNearlyAll = 0.98;

void widen(FieldRanges& ranges, const Outline& outline) {
  std::vector<std::optional<std::size_t>> range_of_field(outline.fields.size());
  for (const Token& token : outline.tokens) {
    if (token.kind != TokenKind::integer) continue;
    const Field& field = outline.fields[token.field];
    if (field.name.empty()) continue;
    const std::int64_t value = parse_number<std::int64_t>(token.text).value_or(0);
    std::optional<std::size_t>& at = range_of_field[token.field];
    if (!at) at = std::ranges::find(ranges, field.name, &ObservedRange::name) - ranges.begin();
    if (*at == ranges.size())
      ranges.push_back({field.name, value, value, field.lowest, field.highest});
    ObservedRange& range = ranges[*at];
    range.least = std::min(range.least, value);
    range.most = std::max(range.most, value);
    range.lowest = std::min(range.lowest, field.lowest);
    range.highest = std::max(range.highest, field.highest);
  }
}

std::vector<ObservedRange> ranges_of(const InputSpec& spec, const std::vector<std::string>& sample,
                                     const std::string& longest, const std::stop_token& stop) {
  std::vector<ObservedRange> ranges;
  if (sample.empty()) return ranges;
  const Outliner outliner = spec.structure(sample, stop).outliners.front();
  const auto include = [&](std::string_view input) {
    if (const std::optional<Outline> outline = outliner(input)) widen(ranges, *outline);
  };
  std::ranges::for_each(sample, include);
  if (longest.size() <= kLargestOutlined) {
    include(longest);
  } else {
    // Its outline would take more memory than all the rest of the run, so its values are unknown.
    ranges.clear();
  }
  return ranges;
}

std::string next_step(const InputSpec& spec, const InputStats& stats) {
  for (const ObservedRange& range : stats.ranges) {
    if (!range.highest || range.most > *range.highest / 4 || *range.highest <= 0) continue;
    return fmt::format(
        "{} never went above {}; the limit is {}. Generate larger values, or try `refute slow`.",
        range.name, range.most, *range.highest);
  }
  for (const ObservedRange& range : stats.ranges) {
    if (!range.lowest || *range.lowest < 0 || *range.lowest > 3 || range.least <= *range.lowest)
      continue;
    if (range.most > 1000) continue;
    return fmt::format("{} never went below {}; it may be {}. Generate the smallest inputs too.",
                       range.name, range.least, *range.lowest);
  }
  if (!spec.can_choose_size()) {
    return fmt::format(
        "No input had more than {} token{}. With a --format, refute also tries the limits and the "
        "classic shapes; `refute infer` writes a first version.",
        stats.most_tokens, stats.most_tokens == 1 ? "" : "s");
  }
  return "Search for longer with --budget, or look for a slow input with `refute slow`.";
}

}  // namespace

void InputStatsCollector::sample(const std::string& input) {
  if (cases_ == 1 || input.size() < shortest_.size()) shortest_ = input;
  if (input.size() > longest_.size()) longest_ = input;
  // The first cases, and then ever fewer, spread over the whole run.
  const bool due = cases_ % (1 + cases_ / 100) == 0;
  if (due && sample_.size() < kSampleInputs && sample_bytes_ + input.size() <= kSampleBytes) {
    sample_.push_back(input);
    sample_bytes_ += input.size();
  }
}

void InputStatsCollector::add(const std::string& input, const Judgement& judgement) {
  ++cases_;
  inputs_.add(hash_of(input));
  sample(input);
  const std::string& told = judgement.dialogue.empty() ? judgement.actual : judgement.dialogue;
  const std::string_view answer = trim_end(judgement.expected ? *judgement.expected : told);
  if (trim_end(input).empty()) ++empty_inputs_;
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

InputStats InputStatsCollector::summary(const InputSpec& spec, const std::stop_token& stop) const {
  std::vector<std::string> sample = sample_;
  if (shortest_.size() <= kSampleBytes) sample.push_back(shortest_);
  const Answer& commonest = commonest_answer();
  InputStats stats{
      .fewest_tokens = count_tokens(shortest_),
      .most_tokens = count_tokens(longest_),
      .ranges = ranges_of(spec, sample, longest_, stop),
      .distinct_answers = std::min(distinct(), answers_.count()),
      .commonest_answer = commonest.text,
      .commonest_share = static_cast<double>(commonest.count) / static_cast<double>(cases_)};
  for (const std::string& input : sample) {
    stats.fewest_tokens = std::min(stats.fewest_tokens, count_tokens(input));
    stats.most_tokens = std::max(stats.most_tokens, count_tokens(input));
  }
  stats.next_step = next_step(spec, stats);
  return stats;
}

std::vector<Warning> InputStatsCollector::signs_of_a_weak_pass() const {
  std::vector<Warning> warnings;
  if (cases_ == 0) return warnings;
  const auto nearly_all = [&](std::uint64_t count) {
    return static_cast<double>(count) >= kNearlyAll * static_cast<double>(cases_);
  };
  if (nearly_all(empty_inputs_)) {
    warnings.push_back({"empty_inputs",
                        "The generator prints nothing. It must print an input on "
                        "standard output."});
  }
  if (distinct() == 1 && cases_ > 1) {
    warnings.push_back({"few_distinct_inputs",
                        "The generator always prints the same input. It "
                        "gets its seed as its first argument."});
  } else if (distinct() < 1000 && distinct() * kEnoughCases <= cases_) {
    warnings.push_back(
        {"few_distinct_inputs",
         fmt::format("Only {} of the {} inputs were distinct.", distinct(), cases_)});
  }
  if (nearly_all(empty_answers_)) {
    warnings.push_back({"empty_outputs", "Both programs print nothing, so nothing was compared."});
  } else if (cases_ >= kEnoughCases && distinct() > 1 && nearly_all(commonest_answer().count)) {
    warnings.push_back({"few_distinct_answers",
                        "Nearly all answers are the same, so the inputs may miss the hard cases."});
  }
  return warnings;
}

}  // namespace refute
