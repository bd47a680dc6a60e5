// Lists the inputs of a format in order, the smallest and simplest first.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "gen/format/format.h"

namespace refute {

// Counts, lengths, values and letters all start small and grow together. Only the number of tests
// waits until every single test has been listed. A real is listed with all its decimals.
class InputLister {
 public:
  explicit InputLister(const Format& format);
  InputLister(InputLister&&) noexcept;
  InputLister& operator=(InputLister&&) noexcept;
  ~InputLister();

  // Each valid input once. Gives nothing from the moment that it has finished or has given up. It
  // gives up at an input of several kilobytes, at a big integer, and if valid inputs are very rare.
  std::optional<std::string> next();

  // Whether next() has given nothing because no valid input is left.
  bool has_listed_all() const;

  // What the first `count` inputs cover completely, such as "every input with n up to 4". It may be
  // empty.
  std::string covered_by(std::uint64_t count) const;

 private:
  class Passes;

  std::unique_ptr<Passes> passes_;
};

}  // namespace refute
