#include "driver/compile/toolchain.h"

#include <cstdlib>

#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "gen/encoding.h"

namespace refute {

std::optional<std::string> find_on_path(const std::string& tool) {
  const auto is_executable = [](const fs::path& file) {
    return access(file.c_str(), X_OK) == 0 && !fs::is_directory(file);
  };
  if (contains(tool, "/")) {
    return is_executable(tool) ? std::optional(fs::absolute(tool).string()) : std::nullopt;
  }
  const char* path = std::getenv("PATH");
  const std::string folders = replace_all(path != nullptr ? path : "/usr/bin:/bin", ":", "\n");
  for (std::string_view rest = folders; !rest.empty();) {
    const fs::path file = fs::path(take_line(rest)) / tool;
    if (is_executable(file)) return fs::absolute(file);
  }
  return std::nullopt;
}

Command with_tool_found(Command command, const Language& language, Culprit role) {
  const std::optional<std::string> tool = find_on_path(command.front());
  if (!tool) {
    throw Error(kExitUsage, role,
                fmt::format("{} is not installed, and the {} needs it. On Debian or Ubuntu: "
                            "sudo apt-get install {}",
                            command.front(), name_of(role), language.debian_package));
  }
  command.front() = *tool;
  return command;
}

std::string fingerprint(const Command& command) {
  const fs::path tool = fs::canonical(command.front());
  return fmt::format("{}\n{}\n{}\n{}\n", tool.string(), fs::file_size(tool),
                     fs::last_write_time(tool).time_since_epoch().count(), join(command, "\n"));
}

Error compile_error(Culprit role, const std::string& path, const Executed& compiler) {
  const std::string said = compiler.output + compiler.errors;
  std::string message = fmt::format("{} does not compile:\n{}", path, trim_end(said));
  if (contains(said, "testlib.h: No such file") || contains(said, "'testlib.h' file not found")) {
    message +=
        "\nGet testlib.h from https://github.com/MikeMirzayanov/testlib, and put it beside the "
        "file or name its folder with -I.";
  }
  if (fs::is_regular_file(path) && !is_utf8(read_file(path))) {
    message += fmt::format("\n{} is not in UTF-8. Save it as UTF-8.", path);
  }
  return {kExitUsage, role, message};
}

}  // namespace refute
