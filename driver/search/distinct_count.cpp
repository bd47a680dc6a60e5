#include "driver/search/distinct_count.h"

#include <utility>

namespace refute {

void DistinctCount::insert(std::uint64_t hash) {
  std::size_t slot = (hash >> 1) % slots_.size();
  while (slots_[slot] != 0 && slots_[slot] != hash) slot = (slot + 1) % slots_.size();
  if (std::exchange(slots_[slot], hash) == 0) ++kept_;
}

void DistinctCount::add(std::uint64_t hash) {
  if (!is_sampled(hash)) return;
  insert(hash | 1);  // 0 marks a free slot
  if (2 * kept_ <= slots_.size()) return;

  // Starting at a free slot, each hash is put back no later than where it was, so one pass will do.
  ++halvings_;
  kept_ = 0;
  std::size_t start = 0;
  while (slots_[start] != 0) ++start;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const std::uint64_t old = std::exchange(slots_[(start + i) % slots_.size()], 0);
    if (old != 0 && is_sampled(old)) insert(old);
  }
}

}  // namespace refute
