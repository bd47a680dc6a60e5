#pragma once

#include "driver/core/problem.h"

namespace refute {

// Checks inputs against a problem's rules and validators. Each thread needs its own.
class Validation {
 public:
  Validation(const InputSpec& spec, const std::stop_token& stop);

  // For each input, the first rule that it breaks. Throws Error if a validator is at fault.
  std::vector<std::optional<InputError>> check(std::span<const std::string> inputs);
  std::optional<InputError> check_one(const std::string& input) {
    return check({&input, 1}).front();
  }

  // For inputs that refute makes to find the limits. A validator may crash or hang on one that is
  // far beyond them, and that counts as a no. After a few hangs, everything does.
  std::vector<bool> accepts(std::span<const std::string> inputs);
  bool has_given_up() const;
  // The warning that such a fault may have hidden a limit.
  std::vector<Warning> warnings() const;

  // Validators are strict about blanks, and people's files are not. This rewrites a rejected input
  // as the clean text that is accepted, or else gives the rule that even the clean text breaks.
  std::optional<InputError> clean_until_valid(std::string& input);

  // Turns a file as a person saved it into what the judge would have given the program.
  std::optional<InputError> normalize_file(std::string& input);

 private:
  enum class OnFault { stop, reject };

  std::vector<std::optional<InputError>> check(std::span<const std::string> inputs,
                                               OnFault on_fault);
  std::optional<InputError> clean_file(std::string& input);

  const InputSpec& spec_;
  std::vector<std::unique_ptr<Runner>> runners_;
  std::optional<std::string> first_fault_;
  int hangs_ = 0;
};

// Such as "room.in:12:3: the rule".
std::string describe(const InputError& error, const std::string& file);

}  // namespace refute
