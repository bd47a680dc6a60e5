#pragma once

#include <atomic>
#include <exception>

namespace refute {

// Set by the handler of Ctrl-C.
inline std::atomic<bool> interrupt_requested{false};

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

inline void throw_if_interrupted() {
  if (interrupt_requested) throw Interrupted();
}

}  // namespace refute
