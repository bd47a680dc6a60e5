// Widens the format of a few samples step by step, as far as the reference still works.
#pragma once

#include <set>
#include <utility>

#include "gen/infer/probe/prober.h"

namespace refute::inference {

constexpr std::int64_t kAsSeen = INT64_MAX;

// How far one format goes beyond the samples.
struct Boldness {
  std::int64_t least_size = 1;  // or kAsSeen
  std::int64_t largest_size = 0;
  std::int64_t least_value = 1;
  std::int64_t largest_value = 0;
  bool drops_weak_rules = false;
  bool drops_likely_rules = false;
};

class DraftWidener {
 public:
  // `constants` are those of the reference's source.
  DraftWidener(Draft draft, Prober& prober, std::vector<std::int64_t> constants);

  // Each level must be at least as bold as the one before.
  void widen(const Boldness& level);
  // The reference is not asked, but a size at which it has failed stays as it is.
  Draft with_sizes_up_to(std::int64_t largest) const;

  Draft& draft() { return draft_; }
  // Some fields keep to the values that the samples have, if the rules on them allow that.
  std::string text(bool has_new_words, std::span<const std::string> samples) const;

 private:
  bool is_within_a_size(const Domain& domain);
  void widen_value(Domain& domain, const Boldness& level);
  void untie(Domain& domain);
  void try_as_position(Domain& domain);
  bool can_move(const Domain& domain, int sign, std::int64_t target) const;
  void move(Domain& domain, int sign, std::int64_t target);
  void drop_rules_on_short_arrays();
  void drop_weak_rules(const Boldness& level);
  void allow_equal_values();
  bool is_refused_more(const Draft& without_rule);

  Draft draft_;
  Prober& prober_;
  std::vector<std::int64_t> constants_;
  std::set<std::pair<std::string, int>> settled_;  // ends of ranges that move no more
  std::set<std::string> codes_;
  std::set<std::pair<std::size_t, std::string>> tested_;
};

}  // namespace refute::inference
