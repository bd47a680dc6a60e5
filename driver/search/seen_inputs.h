#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace refute {

// The hashes of the first half a million inputs that were judged. One thread at a time adds, and
// any number may look at the same time.
class SeenInputs {
 public:
  bool contains(std::uint64_t hash) const {
    // Another hash may take a free slot at any moment, so the slot is compared again.
    return slots_[slot_of(hash)].load(std::memory_order_relaxed) == (hash | 1);
  }

  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&slots_[(hash >> 1) % slots_.size()]);
  }

  // Returns whether it is new.
  bool add(std::uint64_t hash) {
    std::atomic<std::uint64_t>& slot = slots_[slot_of(hash)];
    if (slot.load(std::memory_order_relaxed) != 0) return false;
    if (2 * count_++ < slots_.size()) slot.store(hash | 1, std::memory_order_relaxed);
    return true;
  }

 private:
  // The slot that holds the hash, or the free slot where it belongs. 0 marks a free slot.
  std::size_t slot_of(std::uint64_t hash) const {
    for (std::size_t slot = (hash >> 1) % slots_.size();; slot = (slot + 1) % slots_.size()) {
      const std::uint64_t held = slots_[slot].load(std::memory_order_relaxed);
      if (held == 0 || held == (hash | 1)) return slot;
    }
  }

  std::vector<std::atomic<std::uint64_t>> slots_ = std::vector<std::atomic<std::uint64_t>>(1 << 20);
  std::uint64_t count_ = 0;
};

}  // namespace refute
