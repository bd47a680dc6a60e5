#include <algorithm>

#include "driver/problem/testlib/attempt.h"
#include "driver/problem/testlib/reads.h"

namespace refute {
namespace {

using proxy::Attempt;
using proxy::Read;
using proxy::ReadKind;
using proxy::Recording;

constexpr std::int64_t kLongestProbe = 20'000;  // in values

// Whether raising one integer made the validator read more, or allow more, or expect a longer word.
bool controls_the_rest(std::size_t raised, const Recording& before, const Recording& after) {
  if (after.end == Recording::End::too_long || after.reads.size() > before.reads.size())
    return true;
  for (std::size_t i = raised + 1; i < after.reads.size(); ++i) {
    if (after.reads[i].high > before.reads[i].high) return true;
  }
  return before.end == Recording::End::accepted && after.end == Recording::End::rejected &&
         after.reads.size() > raised + 1 && after.reads.back().kind == ReadKind::letters;
}

class ValidatorGenerator : public InputGenerator {
 public:
  ValidatorGenerator(const Program& proxied, const std::vector<std::string>& samples,
                     const std::stop_token& stop)
      : validator_(proxied.open(Isolation::fast, stop)), limits_(proxied.limits) {
    probe(samples);
  }

  std::vector<std::optional<std::string>> make(std::span<const CaseId> ids) override {
    constexpr std::uint64_t kBatchSize = 512;  // the sum of the caps
    std::vector<Attempt> attempts;
    for (std::uint64_t size = 0; attempts.size() < ids.size() && size < kBatchSize;) {
      size += std::clamp<std::uint64_t>(ids[attempts.size()].size.cap, 8, kBatchSize);
      attempts.emplace_back(ids[attempts.size()], profile_);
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
  // The same in every source of one validator, so that an input depends on its CaseId alone.
  void probe(const std::vector<std::string>& samples) {
    constexpr std::uint64_t kProbes = 12;
    std::vector<std::string> inputs;
    for (const std::string& sample : samples) {
      if (std::ssize(sample) < kLongestProbe)
        inputs.push_back(proxy::ProxyRequest{}.line() + sample);
    }
    std::vector<std::string> templates;
    for (const Recording& recording : proxy::record(*validator_, inputs, limits_)) {
      if (recording.end != Recording::End::accepted) continue;
      find_sizes(recording);
      templates.push_back(recording.text);
    }

    profile_.fewest_values = kLongestProbe / 4;
    std::int64_t fewest = kLongestProbe;
    std::vector<std::string> made;
    for (std::uint64_t number = 1; number <= kProbes; ++number) {
      Attempt attempt({.number = number, .size = {.cap = 2 + number / 2}}, profile_);
      proxy::finish({&attempt, 1}, *validator_, limits_);
      const Recording& recording = *attempt.furthest();
      find_sizes(recording);
      if (!attempt.has_succeeded()) continue;
      fewest = std::min(fewest, std::ssize(recording.text) / 2);
      made.push_back(recording.text);
    }
    profile_.fewest_values = fewest == kLongestProbe ? kLongestProbe / 16 : fewest;
    profile_.needs_templates = made.empty() && !templates.empty();
    templates.insert(templates.end(), made.begin(), made.end());
    profile_.templates = std::move(templates);
  }

  // No read says that it is a count, so each site's first value is raised to see what follows.
  void find_sizes(const Recording& recording) {
    if (recording.end == Recording::End::too_long) return;
    const proxy::ProxyRequest request{.seed = 1,
                                      .most_values = 2 * std::ssize(recording.text) + 64};
    std::set<proxy::Site> tried = profile_.sizes;
    std::vector<std::size_t> raised;
    std::vector<std::string> inputs;
    for (std::size_t i = 0; i < recording.reads.size(); ++i) {
      const Read& read = recording.reads[i];
      if (read.kind != ReadKind::integer || !tried.insert(read.site).second) continue;
      // A tag changes what follows too, but its few values need no cap.
      if (read.high <= kFewValues) continue;
      const std::string value = std::to_string(std::min(read.high, std::max(read.low, kRaised)));
      raised.push_back(i);
      inputs.push_back(request.line() +
                       std::string(recording.text).replace(read.offset, read.length, value));
    }
    const std::vector<Recording> results = proxy::record(*validator_, inputs, limits_);
    for (std::size_t i = 0; i < results.size(); ++i) {
      // Only an accepted recording is whole: past a rejected one there is always more to read.
      const bool is_size = recording.end == Recording::End::accepted
                               ? controls_the_rest(raised[i], recording, results[i])
                               : results[i].end == Recording::End::too_long;
      if (is_size) profile_.sizes.insert(recording.reads[raised[i]].site);
    }
  }

  static constexpr std::int64_t kFewValues = 5;
  static constexpr std::int64_t kRaised = 1000;

  std::unique_ptr<Runner> validator_;
  Limits limits_;
  proxy::ValidatorProfile profile_;
  std::string obstacle_;
};

}  // namespace

InputSource source_from_validator(Program proxied, std::vector<std::string> samples) {
  InputSource kind{.name = proxied.name, .valid_by = ValidBy::validator, .takes_size = true};
  kind.open = [proxied = std::move(proxied),
               samples = std::move(samples)](const std::stop_token& stop) {
    return std::make_unique<ValidatorGenerator>(proxied, samples, stop);
  };
  return kind;
}

}  // namespace refute
