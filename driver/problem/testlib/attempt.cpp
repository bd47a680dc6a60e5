#include "driver/problem/testlib/attempt.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "gen/text.h"

namespace refute::proxy {
namespace {

constexpr int kRunsFromScratch = 80;
constexpr int kRunsFromModels = 20;
constexpr int kMostStalls = 8;
constexpr std::uint64_t kLargestCap = 1'000'000;

}  // namespace

Attempt::Attempt(const CaseId& id, const ValidatorProfile& profile)
    : profile_(&profile),
      random_(id.seed, id.number),
      size_(id.size),
      cap_(static_cast<std::int64_t>(std::clamp<std::uint64_t>(size_.cap, 1, kLargestCap))),
      runs_(profile.needs_templates && random_.chance(0.9) ? kRunsFromScratch : 0) {
  size_.cap = static_cast<std::uint64_t>(cap_);
}

bool Attempt::is_over() const {
  return has_succeeded() ||
         runs_ >= kRunsFromScratch + (profile_->templates.empty() ? 0 : kRunsFromModels);
}

std::string Attempt::next_run() {
  // Large values come with large sizes, since a slow reference may count up to either.
  constexpr std::array kWidePercents = {0, 0, 50, 100, 100};
  const std::size_t choices = size_.cap < 4 && runs_ < kRunsFromScratch / 2 ? 3 : 5;
  ProxyRequest request{
      .seed = random_.next() | 1,
      .cap = cap_,
      .extreme = size_.extreme,
      .most_values = 16 * static_cast<std::int64_t>(size_.cap) + 64 + 4 * profile_->fewest_values,
      .wide_percent = size_.extreme ? 100 : kWidePercents[random_.below(choices)],
      .sizes = profile_->sizes};
  if (runs_ >= kRunsFromScratch) {
    const std::string& original = random_.pick(profile_->templates);
    const double words = 1.0 + static_cast<double>(count_tokens(original));
    request.change_percent = static_cast<int>(std::min(70.0, 1 + random_.fraction() * 300 / words));
    request.most_values += 2 * std::ssize(original);
    return request.line() + original;
  }
  if (!furthest_ || stalls_ >= kMostStalls || furthest_->reads.empty()) return request.line();
  // A rule is mostly checked just after the values that it is about.
  const std::vector<Read>& reads = furthest_->reads;
  const double reach = stalls_ < 2 ? 3 : static_cast<double>(reads.size()) + 1;
  const auto back =
      std::min(static_cast<std::size_t>(std::pow(reach, random_.fraction())), reads.size());
  return request.line() + furthest_->text.substr(0, reads[reads.size() - back].offset);
}

void Attempt::take(Recording recording) {
  ++runs_;
  const bool is_restart = !furthest_ || stalls_ >= kMostStalls;
  const bool is_too_long = recording.end == Recording::End::too_long;
  if (is_restart || recording.end == Recording::End::accepted) {
    stalls_ = is_too_long ? kMostStalls : 0;
    furthest_ = std::move(recording);
  } else if (!is_too_long && recording.reads.size() > furthest_->reads.size()) {
    stalls_ = 0;
    furthest_ = std::move(recording);
  } else {
    ++stalls_;
  }
  // A few failures may be bad luck. After that, a smaller input is better than none.
  const bool is_stuck = stalls_ >= kMostStalls || runs_ % 16 == 0;
  if (is_stuck && runs_ > 2 && cap_ > 4) cap_ = cap_ > 64 ? cap_ / 3 : cap_ * 3 / 4;
  if (runs_ == kRunsFromScratch / 2 && std::ssize(furthest_->reads) > kRunsFromScratch) {
    stalls_ = kMostStalls;  // mending it a read at a time would not end
  }
}

void finish(std::span<Attempt> attempts, Runner& validator, const Limits& limits) {
  while (true) {
    std::vector<Attempt*> open;
    std::vector<std::string> inputs;
    for (Attempt& attempt : attempts) {
      if (attempt.is_over()) continue;
      open.push_back(&attempt);
      inputs.push_back(attempt.next_run());
    }
    if (open.empty()) return;
    std::vector<Recording> recordings = record(validator, inputs, limits);
    for (std::size_t i = 0; i < open.size(); ++i) open[i]->take(std::move(recordings[i]));
  }
}

}  // namespace refute::proxy
