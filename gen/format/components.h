#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace refute::format {

// The connected components of a graph that gains edges. Vertices count from 0.
class Components {
 public:
  explicit Components(std::size_t vertices) : leaders_(vertices) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  bool are_joined(std::int64_t a, std::int64_t b) { return leader(a) == leader(b); }

  // False if they were joined already.
  bool join(std::int64_t a, std::int64_t b) {
    if (are_joined(a, b)) return false;
    leaders_[leader(a)] = leader(b);
    return true;
  }

 private:
  std::int64_t leader(std::int64_t vertex) {
    while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
    return vertex;
  }

  std::vector<std::int64_t> leaders_;
};

}  // namespace refute::format
