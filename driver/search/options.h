#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>

#include "driver/search/numbered_cases.h"

namespace refute {

enum class Sanitize { automatic, always, off };

// The parts of a search that can be switched off, in the order of kFeatureNames.
enum class Feature { tiny, biased, mutation, tracing, large };
inline constexpr std::array kFeatureNames = {"tiny", "biased", "mutation", "tracing", "large"};

struct SharedProbe;

struct SearchOptions {
  std::uint64_t seed = 0;
  std::optional<double> seconds;
  std::optional<std::uint64_t> cases;  // of all shards together
  unsigned workers = 1;
  Shard shard;
  Sanitize sanitize = Sanitize::automatic;
  bool is_random_only = false;  // only the seed's numbered cases
  std::set<Feature> without;
  std::shared_ptr<SharedProbe> shared_probe;  // if several searches of one problem share a budget

  bool uses(Feature feature) const { return !is_random_only && !without.contains(feature); }
  // With a number of cases, nothing that the search does may depend on time or on the workers.
  bool must_repeat() const { return cases.has_value(); }
};

}  // namespace refute
