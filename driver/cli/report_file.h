// The files of --junit and --html. A report replaces only an earlier report.
#pragma once

#include <string>
#include <string_view>

namespace refute {

// Throws a usage Error if `path` holds anything but a report.
void check_report_path(const std::string& path);

// Throws that Error, or std::system_error.
void write_report_file(const std::string& path, std::string_view report);

}  // namespace refute
