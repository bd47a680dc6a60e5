#pragma once

#include <cstdint>
#include <vector>

namespace refute {

// Counts distinct hashes in fixed memory: exactly up to a quarter of a million, and beyond that
// from an ever smaller sample of them, to within about 1%.
class DistinctCount {
 public:
  void add(std::uint64_t hash);
  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&slots_[(hash >> 1) % slots_.size()]);
  }
  std::uint64_t count() const { return kept_ << halvings_; }

 private:
  bool is_sampled(std::uint64_t hash) const { return (hash >> 32) % (1ULL << halvings_) == 0; }
  void insert(std::uint64_t hash);

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1 << 19);
  std::uint64_t kept_ = 0;
  int halvings_ = 0;
};

}  // namespace refute
