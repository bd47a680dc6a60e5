#pragma once

#include <cstdint>

namespace refute {

// Tells when a strategy has nothing new left to offer.
class Novelty {
 public:
  void count(bool is_new) {
    new_ += is_new ? 1 : 0;
    old_in_a_row_ = is_new ? 0 : old_in_a_row_ + 1;
  }

  // Even an input that comes only once in a few thousand tries has been seen by then.
  bool has_run_out() const { return old_in_a_row_ > 20'000 + 20 * new_; }

 private:
  std::uint64_t new_ = 0;
  std::uint64_t old_in_a_row_ = 0;
};

}  // namespace refute
