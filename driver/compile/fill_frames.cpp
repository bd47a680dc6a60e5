#include "driver/compile/fill_frames.h"

#include <fmt/core.h>

#include "gen/text.h"

namespace refute {
namespace {

// How far this instruction lowers the stack pointer: a constant or a register. Empty for any other.
std::string_view stack_growth(std::string_view line) {
  constexpr std::string_view kStart = "\tsubq\t";
  constexpr std::string_view kEnd = ", %rsp";
  if (line == "\taddq\t$-128, %rsp") return "$128";  // one byte shorter than the subtraction
  if (!line.starts_with(kStart) || !line.ends_with(kEnd)) return {};
  return line.substr(kStart.size(), line.size() - kStart.size() - kEnd.size());
}

}  // namespace

std::string fill_frames(std::string_view assembly) {
  std::string text;
  text.reserve(assembly.size());
  while (!assembly.empty()) {
    const std::string_view line = take_line(assembly);
    text.append(line) += '\n';
    if (const std::string_view growth = stack_growth(line); !growth.empty()) {
      text += fmt::format("\tpushq\t{}\n\tcall\trefute_fill_frame\n", growth);
    }
  }
  return text;
}

}  // namespace refute
