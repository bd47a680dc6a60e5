#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace refute {

// Disjoint sets of the numbers below `size`.
class UnionFind {
 public:
  explicit UnionFind(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t leader_of(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  // The leader of `into` stays. False if they were in one set already.
  bool merge(std::size_t member, std::size_t into) {
    const std::size_t old_leader = leader_of(member);
    const std::size_t new_leader = leader_of(into);
    parents_[old_leader] = new_leader;
    return old_leader != new_leader;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace refute
