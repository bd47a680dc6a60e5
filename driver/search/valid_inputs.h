#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/judge/validation.h"

namespace refute {

// An input to try, or the reason why there is none.
struct Candidate {
  enum class State { ready, rejected, too_large, repeated };

  State state = State::ready;
  std::string input;
  CaseId id;
  std::string_view origin;  // the name of its source or file
  ValidBy valid_by = ValidBy::given;
  bool has_chosen_size = false;  // It was made for `id.size`.

  bool is_ready() const { return state == State::ready; }
};

// Makes inputs from a problem's sources, which take turns, and gives out only the valid ones. Each
// thread needs its own.
class ValidInputs {
 public:
  ValidInputs(const InputSpec& spec, const std::stop_token& stop);

  // The first cases, at least one. Those above `largest_cap` are not made. A generator's fault is
  // thrown only for the first case, so that the cases before a fault are always judged.
  std::vector<Candidate> make(std::span<const CaseId> ids, std::uint64_t largest_cap = UINT64_MAX);
  std::optional<std::string> make_one(const CaseId& id);

  Validation& validation() { return validation_; }
  // The rule that rejected the last input that was left out.
  const std::string& obstacle() const { return obstacle_; }

 private:
  std::size_t make_from(std::size_t source, std::span<Candidate*> wanted);

  const InputSpec& spec_;
  Validation validation_;
  std::vector<std::unique_ptr<InputGenerator>> generators_;
  std::string obstacle_;
};

}  // namespace refute
