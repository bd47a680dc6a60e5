#include "driver/problem/package/icpc_limits.h"

#include <algorithm>
#include <cmath>

#include "driver/problem/package/listing.h"

namespace refute {
namespace {

constexpr double kDefaultMegabytes = 2048;
constexpr double kLegacyTimeMultiplier = 5;
constexpr double kTimeMultiplier = 2;

double seconds_in(std::string_view text, const fs::path& file) {
  const double seconds = parse_number<double>(take_word(text)).value_or(0);
  if (!std::isnormal(seconds) || seconds < 0) {
    throw problem_file_error(file.string() + ": expected a number of seconds");
  }
  return seconds;
}

// A legacy problem.yaml has no time limit, so DOMjudge keeps it in one of two files of its own.
std::optional<double> domjudge_time_limit(const fs::path& folder) {
  if (const fs::path file = folder / ".timelimit"; is_file(file)) {
    return seconds_in(without_bom(read_file(file)), file);
  }
  const fs::path file = folder / "domjudge-problem.ini";
  std::string text = is_file(file) ? read_file(file) : "";
  std::ranges::replace_if(text, [](char c) { return c == '=' || c == '"' || c == '\''; }, ' ');
  for (std::string_view rest = without_bom(text); !rest.empty();) {
    std::string_view line = take_line(rest);
    if (take_word(line) == "timelimit") return seconds_in(line, file);
  }
  return std::nullopt;
}

}  // namespace

bool is_legacy_icpc(const Settings& yaml) {
  const std::string version = yaml.text("problem_format_version");
  return version.empty() || version.starts_with("legacy");
}

void read_icpc_limits(const fs::path& folder, const Settings& yaml, ProblemFiles& files) {
  files.memory_limit_megabytes =
      std::llround(std::ceil(yaml.limit("limits/memory").value_or(kDefaultMegabytes)));
  files.time_limit_seconds = yaml.limit("limits/time_limit");
  if (!files.time_limit_seconds) files.time_limit_seconds = domjudge_time_limit(folder);
  if (files.time_limit_seconds) return;
  files.time_limit_rule = {
      .multiplier =
          is_legacy_icpc(yaml)
              ? yaml.limit("limits/time_multiplier").value_or(kLegacyTimeMultiplier)
              : yaml.limit("limits/time_multipliers/ac_to_time_limit").value_or(kTimeMultiplier),
      .resolution = yaml.limit("limits/time_resolution").value_or(1)};
}

}  // namespace refute
