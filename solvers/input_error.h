#pragma once

#include <cstddef>
#include <string>

namespace refute {

// The first rule that a text breaks. Line and column count from 1; 0 means unknown.
struct InputError {
  std::size_t line = 0;
  std::size_t column = 0;
  std::string message;
};

}  // namespace refute
