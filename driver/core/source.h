#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/size.h"

namespace refute {

// Why an input is known to be valid.
enum class ValidBy { validator, format, generator, given, inferred };

struct CaseId {
  std::uint64_t seed = 0;
  std::uint64_t number = 1;  // the case, from 1
  Size size;                 // heeded only by a source that is `sized`
};

// Makes inputs, each a function of its CaseId. Not to be shared between threads.
class Source {
 public:
  virtual ~Source() = default;

  // One entry for each of the first draws, at least one; empty where the source gave up on a draw.
  // Throws Error when the generator is at fault.
  virtual std::vector<std::optional<std::string>> make(std::span<const CaseId> draws) = 0;

  // The rule that made it give up last.
  virtual std::string obstacle() const { return {}; }
};

struct SourceKind {
  std::string name;
  ValidBy valid_by = ValidBy::generator;
  bool sized = false;
  std::function<std::unique_ptr<Source>()> open;
};

}  // namespace refute
