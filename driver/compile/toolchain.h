// Finding and calling compilers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "driver/compile/language.h"
#include "driver/core/error.h"

namespace refute {

using Command = std::vector<std::string>;

struct Executed {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

// Runs a command in refute's own folder. Called from several threads.
using Execute = std::function<Executed(const Command&)>;

// As a shell does, it takes a name with a slash as a path.
std::optional<std::string> find_on_path(const std::string& tool);

// The command with its tool's full path. A missing tool is an Error that says how to install it.
Command with_tool_found(Command command, const Language& language, Culprit role);

// Changes when the command's words change, or its tool is replaced.
std::string fingerprint(const Command& command);

Error compile_error(Culprit role, const std::string& path, const Executed& compiler);

}  // namespace refute
