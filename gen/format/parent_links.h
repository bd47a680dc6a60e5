// Finds a cycle in a list of parents while it is read. Vertices are named by their rounds, from 1.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace refute::format {

// The latest round may be set again, and so may the first, which starts a new list.
class ParentLinks {
 public:
  void set(std::int64_t round, std::int64_t parent) {
    ancestors_.resize(round);
    ancestors_.back() = parent == round ? 0 : parent;
    if (own_parent_ >= round) own_parent_ = 0;
    if (parent == round) own_parent_ = round;
  }

  // With `allows_own_root`, one vertex may be its own parent.
  bool closes_cycle(std::int64_t round, std::int64_t parent, bool allows_own_root) {
    if (parent == round && allows_own_root) return own_parent_ > 0 && own_parent_ < round;
    const auto is_set = [&](std::int64_t other) { return other >= 1 && other < round; };
    std::int64_t end = parent;
    while (is_set(end)) end = ancestors_[end - 1];
    while (is_set(parent)) parent = std::exchange(ancestors_[parent - 1], end);
    return end == round;
  }

 private:
  std::vector<std::int64_t> ancestors_;  // a parent at first, and later one that is further up
  std::int64_t own_parent_ = 0;
};

}  // namespace refute::format
