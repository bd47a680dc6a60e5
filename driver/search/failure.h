#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "driver/core/source.h"
#include "driver/core/verdict.h"

namespace refute {

enum class Sanitize { automatic, always, off };

// Shows what a long job is doing.
using Progress = std::function<void(std::string_view)>;

// An input on which the solution is confirmed to fail.
struct Failure {
  std::string input;
  Judgement judgement;
  ValidBy valid_by = ValidBy::given;
  std::string origin;  // the file or the source
  std::optional<std::uint64_t> case_number;
};

}  // namespace refute
