#include "gen/infer/probe/prober.h"

#include <algorithm>
#include <array>

namespace refute::inference {
namespace {

constexpr std::size_t kMaxGenerated = 60'000;
constexpr std::size_t kMaxTotalBytes = 64 << 20;
constexpr std::size_t kSmallBytes = 4 << 10;
// After so many bytes have been rejected, the answer to one question is no.
constexpr std::size_t kRejectedBytes = 100 << 10;
constexpr std::size_t kLargestCap = 6;
constexpr std::size_t kMostTries = 4 * kLargestCap;
constexpr std::size_t kFailureBytes = 20 << 10;  // what the generator wastes before it gives up

}  // namespace

Prober::Prober(std::span<const std::string> examples, const AcceptsInputs& accepts,
               ProbeBudget budget)
    : examples_(examples), accepts_(accepts), budget_(budget) {
  for (const std::string& example : examples) {
    if (example.size() <= kSmallBytes) valid_.push_back(example);
  }
}

bool Prober::has_budget() const {
  return asked_ < budget_.questions && generated_ < kMaxGenerated && bytes_ < kMaxTotalBytes;
}

void Prober::ensure_questions(std::size_t count) {
  budget_.questions = std::max(budget_.questions, asked_ + count);
}

bool Prober::pay_for_rule(std::size_t format_bytes) {
  rule_bytes_ += format_bytes;
  return rule_bytes_ <= budget_.rule_bytes;
}

std::optional<std::string> Prober::generate(const Format& format, std::uint64_t cap,
                                            const Bias& bias) {
  if (!has_budget() || format.least_bytes() > budget_.input_bytes) return std::nullopt;
  Random random(1, ++generated_);
  // `least_bytes` is far too low for a triangle, and a little too low for values that must differ.
  const std::size_t most_bytes = std::max(budget_.input_bytes, 4 * format.least_bytes());
  std::optional<std::string> input =
      format.generate(random, {.cap = cap, .most_bytes = most_bytes}, bias).input;
  bytes_ += input ? input->size() : kFailureBytes + format.least_bytes();
  return input;
}

Inputs Prober::make_small(const Draft& draft, std::size_t count, const Draft* known) {
  constexpr std::array<std::uint64_t, 6> kCaps = {2, 4, 3, 8, 5, 16};
  const std::optional<Format> format = draft.parse();
  const std::optional<Format> old = known != nullptr ? known->parse() : std::nullopt;
  Inputs inputs;
  const std::size_t bytes_before = bytes_;
  for (std::size_t i = 0; format && inputs.size() < count && i < 8 * count; ++i) {
    if (bytes_ - bytes_before > count * 2 * kSmallBytes) break;
    std::optional<std::string> input = generate(*format, kCaps[i % kCaps.size()]);
    if (input && (!old || old->check(*input)) && std::ranges::count(inputs, *input) == 0)
      inputs.push_back(std::move(*input));
  }
  return inputs;
}

std::optional<std::string> Prober::edit(std::string_view cell, std::string_view text) const {
  for (const std::string& example : examples_) {
    const std::less<const char*> is_before;
    if (is_before(cell.data(), example.data()) ||
        !is_before(cell.data(), example.data() + example.size()))
      continue;
    if (example.size() > kRejectedBytes) break;
    return std::string(example).replace(cell.data() - example.data(), cell.size(), text);
  }
  return std::nullopt;
}

std::vector<bool> Prober::ask_each(std::span<const std::string> inputs) {
  std::vector<bool> answers(inputs.size());
  Inputs unknown;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (const auto known = answers_.find(inputs[i]); known != answers_.end()) {
      answers[i] = known->second;
    } else if (asked_ + unknown.size() < budget_.questions && bytes_ < 2 * kMaxTotalBytes) {
      bytes_ += unknown.emplace_back(inputs[i]).size() / 4;
      positions.push_back(i);
    }
  }
  if (unknown.empty()) return answers;
  asked_ += unknown.size();
  const std::vector<bool> fresh = accepts_(unknown);
  for (std::size_t i = 0; i < unknown.size(); ++i) {
    answers[positions[i]] = fresh[i];
    if (unknown[i].size() > kSmallBytes) continue;
    if (answers_.emplace(unknown[i], fresh[i]).second && fresh[i]) valid_.push_back(unknown[i]);
  }
  return answers;
}

Answer Prober::ask_any(std::span<const std::string> inputs) {
  if (inputs.empty() || !has_budget()) return Answer::not_asked;
  // The first input usually settles a question whose answer is yes.
  for (const auto batch : {inputs.first(1), inputs.subspan(1)}) {
    const std::vector<bool> answers = ask_each(batch);
    if (std::count(answers.begin(), answers.end(), true) > 0) return Answer::accepted;
  }
  return Answer::rejected;
}

double Prober::valid_share(const Draft& draft) {
  const std::vector<bool> answers = ask_each(make_small(draft, 4 * budget_.tries_per_question));
  return static_cast<double>(std::count(answers.begin(), answers.end(), true)) /
         static_cast<double>(std::max<std::size_t>(answers.size(), 1));
}

void Prober::adapt_tries(const Draft& draft) {
  constexpr double kExpectedValidInputs = 3;
  const double share = valid_share(draft);
  lacks_a_rule_ = share < 1;
  // With no valid input at all, more tries would only use up the questions.
  const auto tries = static_cast<std::size_t>(share > 0 ? kExpectedValidInputs / share : 0);
  tries_per_question_ = std::clamp(tries, budget_.tries_per_question, kMostTries);
}

// A long list of random values nearly always breaks an unknown rule on each of its values. If they
// are all the same, it is as likely to be valid as a short one.
bool Prober::accepts_constant_values(const Format& format, const std::optional<Format>& known) {
  return std::ranges::any_of(std::array{kHighestValues, kLowestValues}, [&](ValueStyle style) {
    const std::optional<std::string> input = generate(format, 2, {.styles = {style}});
    return input && (!known || known->check(*input)) && ask_any({&*input, 1}) == Answer::accepted;
  });
}

Answer Prober::ask_smallest(const Draft& draft, const Draft* known) {
  const std::optional<Format> format = draft.parse();
  const std::optional<Format> old = known != nullptr ? known->parse() : std::nullopt;
  std::size_t rejected = 0;
  const std::size_t bytes_before = bytes_;
  for (std::size_t i = 0; format && i < kMostTries; ++i) {
    const std::optional<std::string> input = generate(*format, budget_.least_cap + i % kLargestCap);
    // An input may lack the value in question, as when it has no query of that kind.
    if (input && old && !old->check(*input)) {
      if (bytes_ - bytes_before > budget_.input_bytes) break;
      continue;
    }
    if (input) {
      if (ask_any({&*input, 1}) == Answer::accepted) return Answer::accepted;
      ++rejected;
    }
    if (rejected == tries_per_question_ || bytes_ - bytes_before > kRejectedBytes) break;
  }
  if (rejected == 0) return Answer::not_asked;
  return lacks_a_rule_ && accepts_constant_values(*format, old) ? Answer::accepted
                                                                : Answer::rejected;
}

bool any_breaks_rule(std::span<const std::string> inputs, const Format& with,
                     const Format& without) {
  return std::ranges::any_of(
      inputs, [&](const std::string& input) { return with.check(input) && !without.check(input); });
}

}  // namespace refute::inference
