#pragma once

#include <cstdint>
#include <optional>

#include "driver/search/numbered_cases.h"

namespace refute {

enum class Sanitize { automatic, always, off };

struct SearchOptions {
  std::uint64_t seed = 0;
  std::optional<double> seconds;
  std::optional<std::uint64_t> cases;  // of all shards together
  unsigned workers = 1;
  Shard shard;
  Sanitize sanitize = Sanitize::automatic;
};

}  // namespace refute
