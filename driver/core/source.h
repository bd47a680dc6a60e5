#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "gen/size.h"

namespace refute {

// Why an input is known to be valid.
enum class ValidBy { validator, format, generator, given, inferred };

// Everything that a generated input depends on.
struct CaseId {
  std::uint64_t seed = 0;
  std::uint64_t number = 1;
  Size size;
};

// Makes inputs. Each thread needs its own.
class InputGenerator {
 public:
  virtual ~InputGenerator() = default;

  // One entry for each of the first cases, at least one. An entry is empty if the generator gave
  // up on that case. Throws Error when the generator is at fault.
  virtual std::vector<std::optional<std::string>> make(std::span<const CaseId> ids) = 0;

  // The rule that made it give up last.
  virtual std::string obstacle() const { return {}; }
};

// A user's generator, a format, a testlib validator that is run backwards, or a built-in generator.
struct InputSource {
  std::string name;
  ValidBy valid_by = ValidBy::generator;
  bool takes_size = false;  // It follows CaseId::size.
  std::function<std::unique_ptr<InputGenerator>(std::stop_token)> open;

  bool is_users() const { return valid_by == ValidBy::generator; }
};

}  // namespace refute
