// What each case of a seed is. Nothing here depends on time, workers or shards.
#pragma once

#include <cstddef>
#include <cstdint>

#include "driver/core/source.h"

namespace refute {

// Shard `index` of `count`, from 1, takes every count-th case.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  // Its case number `position`, counted from 0.
  std::uint64_t case_at(std::uint64_t position) const { return position * count + index; }
  // How many of the first `cases` it takes.
  std::uint64_t share_of(std::uint64_t cases) const { return (cases + count - index) / count; }
};

// The first cases are tiny. Later ones are mostly small, and larger sizes are ever rarer.
CaseId numbered_case(std::uint64_t seed, std::uint64_t number);

// Sources take turns.
inline std::size_t source_of(std::uint64_t number, std::size_t sources) {
  return (number - 1) % sources;
}

// Whether a case that passes is run again in the slow way that shows hidden faults. All the first
// cases are, and then a falling share, so that it never takes much of the time.
bool is_audited(const CaseId& id);

}  // namespace refute
