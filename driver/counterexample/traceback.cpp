#include "driver/counterexample/traceback.h"

#include <filesystem>
#include <string>

#include "driver/core/strings.h"
#include "gen/text.h"

namespace refute {
namespace {

// The number that follows `marker` in the line, or 0.
std::size_t number_after(std::string_view marker, std::string_view line) {
  const std::size_t at = line.find(marker);
  if (at == std::string_view::npos) return 0;
  line.remove_prefix(at + marker.size());
  return parse_number<std::size_t>(line.substr(0, line.find_first_not_of("0123456789")))
      .value_or(0);
}

// Python prints the innermost frame last, and then the exception.
void read_python(std::string_view errors, const std::string& file_name, Finding& finding) {
  for (bool wants_summary = false; !errors.empty();) {
    const std::string_view line = take_line(errors);
    const std::size_t number = number_after("/" + file_name + "\", line ", line);
    if (number > 0 && line.starts_with("  File \"")) {
      finding.line = number;
      wants_summary = true;
    } else if (wants_summary && !line.starts_with(' ')) {
      finding.summary = line;
      wants_summary = false;
    }
  }
}

// Java prints the exception, and then the innermost frame. Its own frames name a module, as in
// "java.base/java.util.Scanner".
void read_java(std::string_view errors, Finding& finding) {
  while (!errors.empty() && finding.line == 0) {
    const std::string_view line = take_line(errors);
    if (line.starts_with("Exception in thread \"")) {
      finding.summary = line.substr(std::min(line.find("\" "), line.size() - 2) + 2);
    } else if (!finding.summary.empty() && line.starts_with("\tat ") && !contains(line, "/")) {
      finding.line = number_after(".java:", line);
    }
  }
}

}  // namespace

std::optional<Finding> exception_in(std::string_view errors, const Program& program) {
  Finding finding = {.file = program.name};
  if (program.name.ends_with(".java")) {
    read_java(errors, finding);
  } else {
    read_python(errors, std::filesystem::path(program.name).filename(), finding);
  }
  if (finding.line == 0 || finding.summary.empty()) return std::nullopt;
  finding.source_line = program.source_line(finding.line);
  return finding;
}

}  // namespace refute
