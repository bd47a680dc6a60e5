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

  bool has_own_parent_before(std::int64_t round) const {
    return own_parent_ > 0 && own_parent_ < round;
  }

  // Whether the parents in the rounds before `round` lead from `vertex` to it.
  bool leads_to(std::int64_t vertex, std::int64_t round) {
    const auto is_set = [&](std::int64_t other) { return other >= 1 && other < round; };
    std::int64_t end = vertex;
    while (is_set(end)) end = ancestors_[end - 1];
    while (is_set(vertex)) vertex = std::exchange(ancestors_[vertex - 1], end);
    return end == round;
  }

 private:
  std::vector<std::int64_t> ancestors_;  // a parent at first, and later one that is further up
  std::int64_t own_parent_ = 0;
};

}  // namespace refute::format
