#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace refute {

enum ExitCode : int {
  kExitPassed = 0,
  kExitFound = 1,
  kExitUsage = 2,  // also a file that is missing, invalid or does not compile
  kExitFault = 3,  // a helper program, or refute, is at fault
  kExitWeak = 4,   // a pass that --strict does not accept
  kExitInterrupted = 130,
};

enum class Culprit {
  usage,
  input,
  solution,
  generator,
  reference,
  validator,
  checker,
  interactor,
  format,
  refute,
};

constexpr std::string_view name_of(Culprit culprit) {
  constexpr std::array kNames = {"usage",     "input",   "solution",   "generator", "reference",
                                 "validator", "checker", "interactor", "format",    "refute"};
  return kNames.at(static_cast<std::size_t>(culprit));
}

// Ends a command. The message names the cause and, where it can, what to do.
struct Error : std::runtime_error {
  Error(ExitCode code, Culprit who, const std::string& message,
        std::optional<std::string> on_input = std::nullopt)
      : std::runtime_error(message), exit_code(code), culprit(who), input(std::move(on_input)) {}

  std::string first_line() const { return {what(), std::strcspn(what(), "\n")}; }

  ExitCode exit_code;
  Culprit culprit;
  std::optional<std::string> input;  // what a helper program failed on
};

inline Error usage_error(const std::string& message) {
  return {kExitUsage, Culprit::usage, message};
}

}  // namespace refute
