#include "driver/judge/finding.h"

#include "driver/core/files.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

constexpr std::string_view kUndefined = ": runtime error: ";
constexpr std::string_view kAddress = "ERROR: AddressSanitizer: ";
constexpr std::string_view kAssertion = ": Assertion '";

std::string_view between(std::string_view text, std::string_view from, std::string_view to) {
  text.remove_prefix(text.find(from) + from.size());
  return text.substr(0, text.find(to));
}

bool is_users_file(std::string_view path) {
  return !path.starts_with("/usr/include/") && !path.starts_with("/usr/lib/") &&
         access(std::string(path).c_str(), R_OK) == 0;
}

// Reads "FILE:LINE" or "FILE:LINE:COLUMN" from the end of `text`. A path may hold spaces, so each
// word is tried as its start.
bool read_place(std::string_view text, Finding& finding) {
  std::size_t line = 0;
  for (std::size_t colon; (colon = text.rfind(':')) != std::string_view::npos;) {
    const std::optional<std::size_t> number = parse_number<std::size_t>(text.substr(colon + 1));
    if (!number) break;
    line = *number;
    text = text.substr(0, colon);
  }
  for (; line != 0 && !text.empty();
       text.remove_prefix(std::min(text.find(' '), text.size() - 1) + 1)) {
    if (!is_users_file(text) || !fs::is_regular_file(text)) continue;
    const fs::path near = fs::path(text).lexically_proximate(fs::current_path());
    finding.file = near.string().starts_with("..") ? std::string(text) : near.string();
    finding.line = line;
    return true;
  }
  return false;
}

std::string line_of_file(const std::string& path, std::size_t number) {
  const std::string source = read_file(path);
  std::string_view rest = source;
  for (std::size_t i = 1; i < number && !rest.empty(); ++i) take_line(rest);
  std::string_view line = trim_end(take_line(rest));
  while (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
  return std::string(line);
}

// Empty for a line that opens no report. A program's own abort or assert is a plain runtime error.
std::string summary_of(std::string_view line) {
  if (contains(line, kUndefined)) return std::string(between(line, kUndefined, "\n"));
  if (contains(line, kAssertion) && contains(line, "/c++/")) {
    return fmt::format("the standard library requires {}", between(line, kAssertion, "' failed"));
  }
  if (!contains(line, kAddress)) return {};
  const std::string_view kind = between(line, kAddress, " on ");
  if (kind == "ABRT") return {};
  return std::string(kind == "SEGV" ? "access to memory that is not the program's" : kind);
}

}  // namespace

std::optional<Finding> parse_finding(const std::string& errors) {
  std::optional<Finding> finding;
  for (std::string_view rest = errors; !rest.empty();) {
    const std::string_view from_here = rest;
    std::string_view line = take_line(rest);
    if (!finding) {
      std::string summary = summary_of(line);
      if (summary.empty()) continue;
      finding = {.summary = std::move(summary), .report = std::string(from_here)};
      if (!contains(line, kUndefined)) continue;
      line = line.substr(0, line.find(kUndefined));
    } else if (!contains(line, " #")) {
      continue;
    }
    if (read_place(line, *finding)) {
      finding->source_line = line_of_file(finding->file, finding->line);
      break;
    }
  }
  return finding;
}

bool is_about_resources(const Finding& finding) {
  return contains(finding.summary, "stack-overflow") || contains(finding.summary, "allocat");
}

}  // namespace refute
