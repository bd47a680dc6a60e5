#include "driver/search/reference_limits.h"

#include <fmt/format.h>

#include <cmath>

#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "driver/search/input_model.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr double kAlwaysTried = 6;
constexpr double kLongestFixedCost = 1.5;  // seconds

double product_of(const std::set<std::string>& fields, const FieldRanges& ranges) {
  double product = 1;
  for (const ObservedRange& range : ranges) {
    if (fields.contains(range.name)) product *= magnitude(range);
  }
  return product;
}

}  // namespace

bool ReferenceLimits::allows(const FieldRanges& ranges) const {
  if (!has_limits_) return true;
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(limits_, [&](const Limit& limit) {
    return !avoids(limit.trouble) || product_of(limit.fields, ranges) <= limit.most;
  });
}

UpperLimits ReferenceLimits::upper_limits() const {
  const std::scoped_lock lock(mutex_);
  UpperLimits most;
  for (const Limit& limit : limits_) {
    if (limit.fields.size() == 1 && avoids(limit.trouble))
      most[*limit.fields.begin()] = static_cast<std::int64_t>(limit.most);
  }
  return most;
}

// A reference may need a while for every input, such as to build a table. No size is to blame for
// that.
double ReferenceLimits::slow_seconds() const {
  const double fixed_cost = fastest_;
  return time_policy::kSlowReference + (fixed_cost <= kLongestFixedCost ? 4 * fixed_cost : 0);
}

void ReferenceLimits::learn_time(double seconds) {
  // If two workers do this at once, a later case corrects it.
  if (seconds < fastest_) fastest_ = seconds;
}

// Until one case has been quick, the time may come from starting the reference.
double ReferenceLimits::reference_seconds(double real_limit) const {
  return starts_quickly_ ? std::min(real_limit, 2 * slow_seconds()) : real_limit;
}

void ReferenceLimits::learn_quick(std::span<const QuickRun> answered) {
  has_been_quick_ = starts_quickly_ = true;
  const std::scoped_lock lock(mutex_);
  for (const auto& [ranges, seconds] : answered) {
    for (const ObservedRange& range : *ranges) widen(quick_, range);
    if (seconds > time_policy::kHeadroomShare * slow_seconds()) continue;
    // A limit is first set far below the trouble. While the reference is quick there, it rises.
    for (Limit& limit : limits_) {
      if (limit.troubled > 2 * limit.most && 2 * product_of(limit.fields, *ranges) > limit.most)
        limit.most = std::sqrt(limit.most * limit.troubled);
    }
  }
}

// The fields that are larger than in every quick input are to blame, most of all those that are
// much larger or were to blame before. If none is larger, the fields are too large only together.
std::set<std::string> ReferenceLimits::fields_to_blame(const FieldRanges& ranges,
                                                       Trouble trouble) const {
  std::set<std::string> likely;
  std::set<std::string> larger;
  std::set<std::string> together;
  for (const ObservedRange& range : ranges) {
    const auto names_it = [&](const Limit& limit) { return limit.fields.contains(range.name); };
    const bool is_suspect = range.is_size || std::ranges::any_of(limits_, names_it);
    const double quick = product_of({range.name}, quick_);
    if (magnitude(range) > (is_suspect ? 1 : 2) * quick) likely.insert(range.name);
    if (magnitude(range) > quick) larger.insert(range.name);
    if (is_suspect) together.insert(range.name);
  }
  if (!likely.empty()) return likely;
  // A crash that no size explains may have any cause.
  if (!larger.empty() || trouble != Trouble::slow) return larger;
  for (const ObservedRange& range : together.empty() ? ranges : FieldRanges())
    together.insert(range.name);
  return together;
}

void ReferenceLimits::learn_trouble(const Candidate& candidate, Trouble trouble) {
  if (!has_been_quick_) return;
  const std::scoped_lock lock(mutex_);
  if (!candidate.ranges || candidate.ranges->empty()) {
    const auto cap = static_cast<std::uint64_t>(
        std::max(kAlwaysTried, static_cast<double>(candidate.id.size.cap) * 2 / 3));
    if (!candidate.has_chosen_size || cap >= largest_cap_) return;
    if (avoids(trouble)) largest_cap_ = cap;
    cap_limit_ = {.trouble = trouble,
                  .seen_at = fmt::format("an input of {} tokens", count_tokens(candidate.input))};
    return;
  }
  Limit limit{.fields = fields_to_blame(*candidate.ranges, trouble), .trouble = trouble};
  if (limit.fields.empty()) return;
  const double troubled = limit.troubled = product_of(limit.fields, *candidate.ranges);
  // Far above what is known to be quick, the next try is halfway there in the number of digits.
  const double quick = product_of(limit.fields, quick_);
  limit.most =
      std::max(kAlwaysTried, quick < troubled ? std::min(std::sqrt(quick * troubled), troubled - 1)
                                              : troubled / 2);
  std::vector<std::string> values;
  for (const ObservedRange& range : *candidate.ranges) {
    if (limit.fields.contains(range.name))
      values.push_back(fmt::format("{} = {:.0f}", range.name, magnitude(range)));
  }
  limit.seen_at = join(values, ", ");
  const auto is_explained_better = [&](const Limit& other) {
    return other.fields.size() > limit.fields.size() &&
           std::ranges::includes(other.fields, limit.fields);
  };
  std::erase_if(limits_, is_explained_better);
  const auto same = std::ranges::find_if(limits_, [&](const Limit& other) {
    return other.fields == limit.fields && avoids(other.trouble) == avoids(trouble);
  });
  if (same == limits_.end()) {
    limits_.push_back(std::move(limit));
  } else if (limit.most < same->most || troubled < same->troubled) {
    limit.most = std::min(limit.most, same->most);
    limit.troubled = std::min(troubled, same->troubled);
    *same = std::move(limit);
  }
  has_limits_ = true;
}

std::vector<std::string> ReferenceLimits::describe() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Limit> all = limits_;
  if (cap_limit_) all.push_back(*cap_limit_);
  std::vector<std::string> sentences;
  for (const auto& [trouble, what] : {std::pair(Trouble::slow, "is too slow"),
                                      {Trouble::crash, "crashes"},
                                      {Trouble::undefined, "has undefined behaviour"}}) {
    std::vector<std::string> places;
    for (const Limit& limit : all) {
      if (limit.trouble == trouble && places.size() < 2) places.push_back(limit.seen_at);
    }
    if (places.empty()) continue;
    sentences.push_back(fmt::format("The reference {} at {}.", what, join(places, " and at ")));
  }
  const auto is_tiny = [](const Limit& limit) {
    return limit.trouble == Trouble::slow && limit.troubled <= kAlwaysTried;
  };
  if (std::ranges::any_of(limits_, is_tiny)) {
    sentences.emplace_back(
        "On so small an input, it may be in an endless loop, or the input may break a rule of the "
        "statement.");
  }
  return sentences;
}

}  // namespace refute
