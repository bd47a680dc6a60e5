#include "driver/judge/memcheck.h"

#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::string_view kOrigin = "Uninitialised value was created by a ";

// From the first frame such as "by 0x1091F2: main (sol.cpp:12)"; 0 if there is none.
std::size_t first_line_in(std::string_view frames, const std::string& source) {
  const std::string start = fmt::format("({}:", fs::path(source).filename().string());
  const std::size_t found = frames.find(start);
  if (found == std::string_view::npos) return 0;
  frames.remove_prefix(found + start.size());
  return parse_number<std::size_t>(frames.substr(0, frames.find(')'))).value_or(0);
}

}  // namespace

void add_memcheck_lines(Finding& finding, const Program& program, std::string_view report) {
  const std::size_t split = report.find(kOrigin);
  if (split == std::string_view::npos) return;
  const std::string_view origin = report.substr(split + kOrigin.size());
  const std::size_t made_at = first_line_in(origin, program.name);
  const std::size_t used_at = first_line_in(report.substr(0, split), program.name);
  finding.report = report;
  if (made_at != 0) {
    finding.summary += origin.starts_with("stack")
                           ? fmt::format(" (a local variable, on line {} or below it)", made_at)
                           : fmt::format(" (it comes from line {})", made_at);
  }
  // Buffered output reaches the system only at the exit, where no line of the source is running.
  finding.line = used_at != 0 ? used_at : made_at;
  if (finding.line == 0) return;
  finding.file = program.name;
  finding.source_line = program.source_line(finding.line);
}

}  // namespace refute
