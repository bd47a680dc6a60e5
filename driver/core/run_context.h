// How the caller of a long job watches it and stops it.
#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace refute {

struct RunContext {
  std::stop_token stop;  // End soon, and report the best result so far.
  // Confirming that result takes a few more runs. This stops those too.
  std::stop_token abort;
  std::function<void(std::string_view)> progress = [](std::string_view) {};
};

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Interrupted();
}

}  // namespace refute
