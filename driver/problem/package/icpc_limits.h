#pragma once

#include <filesystem>

#include "driver/problem/package/problem_files.h"
#include "driver/problem/package/settings.h"

namespace refute {

// Whether problem.yaml is in the format from before 2023.
bool is_legacy_icpc(const Settings& yaml);

// Sets the memory limit, and either the time limit or the rule that gives it.
void read_icpc_limits(const std::filesystem::path& folder, const Settings& yaml,
                      ProblemFiles& files);

}  // namespace refute
