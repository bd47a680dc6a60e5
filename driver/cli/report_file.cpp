#include "driver/cli/report_file.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "driver/core/files.h"

namespace refute {
namespace {

// Every version's reports must stay in this list.
constexpr std::array<std::string_view, 2> kReportBeginnings = {
    R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="refute" )",
    R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
)"};

bool begins_like_report(const std::string& path) {
  std::string beginning(512, '\0');
  std::ifstream(path, std::ios::binary).read(beginning.data(), std::ssize(beginning));
  std::erase(beginning, '\r');
  return std::ranges::any_of(kReportBeginnings,
                             [&](std::string_view known) { return beginning.starts_with(known); });
}

// If the shell sends a stream to a log, opening /dev/stdout again would empty that log.
std::FILE* own_stream_at(const std::string& path) {
  std::error_code other;
  if (!fs::is_symlink(path, other)) return nullptr;
  if (fs::equivalent(path, "/proc/self/fd/1", other)) return stdout;
  return fs::equivalent(path, "/proc/self/fd/2", other) ? stderr : nullptr;
}

}  // namespace

void check_report_path(const std::string& path) {
  std::error_code missing;
  if (!fs::is_regular_file(path, missing) || fs::is_empty(path, missing)) return;
  if (own_stream_at(path) != nullptr || begins_like_report(path)) return;
  throw usage_error(fmt::format(
      "{} is not a report of refute, so refute will not replace it. --html and --junit take the "
      "name of the report, as in --html report.html.",
      path));
}

void write_report_file(const std::string& path, std::string_view report) {
  // The file may have appeared during the run.
  check_report_path(path);
  std::FILE* stream = own_stream_at(path);
  if (stream == nullptr) return write_file(path, report);
  fmt::print(stream, "{}", report);
}

}  // namespace refute
