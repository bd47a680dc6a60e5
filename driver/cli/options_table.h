// Every command and flag, once. Parsing, --help, the man page and completion all read these tables.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

struct CommandInfo {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::string_view example;
};

// What a flag's value is, for completion.
enum class ValueKind { none, text, file, folder, choice, choice_or_folder };

struct OptionGroup {
  std::string_view title;
  bool is_replayed = false;  // Judging a saved input again needs these flags.
};

struct OptionInfo {
  OptionGroup group;
  std::string_view name;   // without dashes; one letter for a short flag
  std::string_view value;  // its placeholder; empty for a switch
  ValueKind kind = ValueKind::none;
  std::string_view help;
  std::vector<std::string_view> commands = {};  // those that it matters to; empty for all
  std::vector<std::string> choices = {};
  bool repeatable = false;

  bool is_used_by(std::string_view command) const {
    return commands.empty() || std::ranges::count(commands, command) > 0;
  }
  // Such as "-j" for --jobs; empty if there is none.
  std::string short_flag() const;
  std::string flag() const { return (name.size() == 1 ? "-" : "--") + std::string(name); }
};

struct ExitInfo {
  int code;
  std::string_view meaning;
};

std::span<const CommandInfo> command_table();
std::span<const OptionInfo> option_table();
std::span<const ExitInfo> exit_table();

std::string_view version();

}  // namespace refute
