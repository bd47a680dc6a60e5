#include <algorithm>

#include "driver/problem/testlib/attempt.h"
#include "driver/problem/testlib/reads.h"

namespace refute {
namespace {

using proxy::Attempt;
using proxy::Read;
using proxy::ReadKind;
using proxy::Recording;

constexpr std::int64_t kLongestStudy = 20'000;  // in values

// Whether raising one integer made the validator read more, or allow more, or expect a longer word.
bool governs_the_rest(std::size_t raised, const Recording& before, const Recording& after) {
  if (after.end == Recording::End::too_long || after.reads.size() > before.reads.size())
    return true;
  for (std::size_t i = raised + 1; i < after.reads.size(); ++i) {
    if (after.reads[i].high > before.reads[i].high) return true;
  }
  return before.end == Recording::End::accepted && after.end == Recording::End::rejected &&
         after.reads.size() > raised + 1 && after.reads.back().kind == ReadKind::letters;
}

class ValidatorSource : public Source {
 public:
  ValidatorSource(const Program& proxied, Limits limits, const std::vector<std::string>& samples)
      : validator_(proxied.fast()), limits_(limits) {
    study(samples);
  }

  std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) override {
    constexpr std::uint64_t kBatchSize = 512;  // the sum of the caps
    std::vector<Attempt> attempts;
    for (std::uint64_t size = 0; attempts.size() < draws.size() && size < kBatchSize;) {
      size += std::clamp<std::uint64_t>(draws[attempts.size()].size.cap, 8, kBatchSize);
      attempts.emplace_back(draws[attempts.size()], knowledge_);
    }
    finish(attempts, *validator_, limits_);
    std::vector<std::optional<std::string>> inputs;
    for (const Attempt& attempt : attempts) {
      const Recording& recording = *attempt.furthest();
      inputs.push_back(attempt.has_succeeded() ? std::optional(recording.text) : std::nullopt);
      if (!attempt.has_succeeded()) obstacle_ = recording.complaint;
    }
    return inputs;
  }

  std::string obstacle() const override { return obstacle_; }

 private:
  // The same in every source of one validator, so that an input depends on its draw alone.
  void study(const std::vector<std::string>& samples) {
    constexpr std::uint64_t kStudies = 12;
    std::vector<std::string> inputs;
    for (const std::string& sample : samples) {
      if (std::ssize(sample) < kLongestStudy) inputs.push_back(proxy::ProxyRequest{}.line() + sample);
    }
    std::vector<std::string> models;
    for (const Recording& recording : proxy::record(*validator_, inputs, limits_)) {
      if (recording.end != Recording::End::accepted) continue;
      find_sizes(recording);
      models.push_back(recording.text);
    }

    knowledge_.fewest_values = kLongestStudy / 4;
    std::int64_t fewest = kLongestStudy;
    std::vector<std::string> made;
    for (std::uint64_t number = 1; number <= kStudies; ++number) {
      Attempt attempt({.number = number, .size = {.cap = 2 + number / 2}}, knowledge_);
      proxy::finish({&attempt, 1}, *validator_, limits_);
      const Recording& recording = *attempt.furthest();
      find_sizes(recording);
      if (!attempt.has_succeeded()) continue;
      fewest = std::min(fewest, std::ssize(recording.text) / 2);
      made.push_back(recording.text);
    }
    knowledge_.fewest_values = fewest == kLongestStudy ? kLongestStudy / 16 : fewest;
    knowledge_.needs_models = made.empty() && !models.empty();
    models.insert(models.end(), made.begin(), made.end());
    knowledge_.models = std::move(models);
  }

  // No read says that it is a count, so each site's first value is raised to see what follows.
  void find_sizes(const Recording& recording) {
    if (recording.end == Recording::End::too_long) return;
    const proxy::ProxyRequest order{.seed = 1, .most_values = 2 * std::ssize(recording.text) + 64};
    std::set<proxy::Site> tried = knowledge_.sizes;
    std::vector<std::size_t> raised;
    std::vector<std::string> inputs;
    for (std::size_t i = 0; i < recording.reads.size(); ++i) {
      const Read& read = recording.reads[i];
      if (read.kind != ReadKind::integer || !tried.insert(read.site).second) continue;
      // A tag changes what follows too, but its few values need no cap.
      if (read.high <= kFewValues) continue;
      const std::string value = std::to_string(std::min(read.high, std::max(read.low, kRaised)));
      raised.push_back(i);
      inputs.push_back(order.line() +
                       std::string(recording.text).replace(read.offset, read.length, value));
    }
    const std::vector<Recording> results = proxy::record(*validator_, inputs, limits_);
    for (std::size_t i = 0; i < results.size(); ++i) {
      // Only an accepted recording is whole: past a rejected one there is always more to read.
      const bool is_size = recording.end == Recording::End::accepted
                               ? governs_the_rest(raised[i], recording, results[i])
                               : results[i].end == Recording::End::too_long;
      if (is_size) knowledge_.sizes.insert(recording.reads[raised[i]].site);
    }
  }

  static constexpr std::int64_t kFewValues = 5;
  static constexpr std::int64_t kRaised = 1000;

  std::unique_ptr<Runner> validator_;
  Limits limits_;
  proxy::Knowledge knowledge_;
  std::string obstacle_;
};

}  // namespace

SourceKind source_from_validator(Program proxied, Limits limits, std::vector<std::string> samples) {
  SourceKind kind{.name = proxied.name, .valid_by = ValidBy::validator, .sized = true};
  kind.open = [proxied = std::move(proxied), limits, samples = std::move(samples)] {
    return std::make_unique<ValidatorSource>(proxied, limits, samples);
  };
  return kind;
}

}  // namespace refute
