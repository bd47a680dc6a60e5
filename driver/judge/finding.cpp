#include "driver/judge/finding.h"

#include "driver/core/files.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

constexpr std::string_view kUndefined = ": runtime error: ";
constexpr std::string_view kAddress = "ERROR: AddressSanitizer: ";
constexpr std::string_view kAssertion = ": Assertion '";
constexpr std::string_view kFirstFrame = "\n    #0 0x";

std::string_view between(std::string_view text, std::string_view from, std::string_view to) {
  text.remove_prefix(text.find(from) + from.size());
  return text.substr(0, text.find(to));
}

bool is_users_file(std::string_view path) {
  return !contains(path, "/include/c++/") && !path.starts_with("/usr/include/") &&
         !path.starts_with("/usr/lib/") && access(std::string(path).c_str(), R_OK) == 0;
}

// Reads "FILE:LINE" or "FILE:LINE:COLUMN" from the end of `text`. A path may hold spaces, so each
// word is tried as its start.
bool read_place(std::string_view text, Finding& finding) {
  text = text.substr(0, text.find(" (discriminator "));  // addr2line may add it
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

// The last line before `end` that holds the sign, and all that follows it. Empty if there is none.
std::string_view from_last_line_with(std::string_view text, std::string_view sign,
                                     std::size_t end) {
  const std::size_t at = text.rfind(sign, end);
  return at == std::string_view::npos ? "" : text.substr(text.rfind('\n', at) + 1);
}

// The program may print anything itself. A real report ends the run and has a stack trace, so it is
// the one that opens last before a trace. A program's own abort or assert is a plain runtime error.
std::string_view report_in(std::string_view errors) {
  const std::size_t trace = errors.rfind(kFirstFrame);
  if (trace == std::string_view::npos) return {};
  const std::string_view undefined = from_last_line_with(errors, kUndefined, trace);
  const std::string_view address = from_last_line_with(errors, kAddress, trace);
  if (address.empty() || (!undefined.empty() && undefined.size() < address.size()))
    return undefined;
  if (!between(address, kAddress, "\n").starts_with("ABRT")) return address;
  const std::string_view assertion = from_last_line_with(errors, kAssertion, trace);
  return contains(assertion.substr(0, assertion.find('\n')), "/c++/") ? assertion : "";
}

std::string summary_of(std::string_view line) {
  if (contains(line, kAddress)) {
    const std::string_view kind = between(line, kAddress, " on ");
    return std::string(kind == "SEGV" ? "access to memory that is not the program's" : kind);
  }
  if (contains(line, kUndefined))
    return std::string(line.substr(line.rfind(kUndefined) + kUndefined.size()));
  return fmt::format("the standard library requires {}", between(line, kAssertion, "' failed"));
}

}  // namespace

std::optional<Finding> parse_finding(const std::string& errors) {
  std::string_view rest = report_in(errors);
  if (rest.empty()) return std::nullopt;
  Finding finding = {.report = std::string(rest)};
  const std::string_view first = take_line(rest);
  finding.summary = summary_of(first);
  bool has_place =
      contains(first, kUndefined) && read_place(first.substr(0, first.rfind(kUndefined)), finding);
  while (!has_place && !rest.empty()) {
    const std::string_view line = take_line(rest);
    has_place = contains(line, " #") && read_place(line, finding);
  }
  if (has_place) finding.source_line = line_of_file(finding.file, finding.line);
  return finding;
}

bool is_about_resources(const Finding& finding) {
  return contains(finding.summary, "stack-overflow") || contains(finding.summary, "allocat");
}

}  // namespace refute
