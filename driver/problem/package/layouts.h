// One reader for each way to lay out a problem.
#pragma once

#include "driver/problem/package/package.h"

namespace refute {

// Files known by their names, such as brute.cpp, and oj's test/.
ProblemFiles read_plain(const std::filesystem::path& folder, const RolesWanted& wanted);

ProblemFiles read_testcase_ac(const std::filesystem::path& folder);

ProblemFiles read_icpc(const std::filesystem::path& folder);

ProblemFiles read_polygon(const std::filesystem::path& folder);

// Such as gen.py, gen2.cpp, gen_tree.cpp and generator.cpp.
bool is_generator_name(std::string_view name);

inline Warning unusable(const std::filesystem::path& path, const std::string& why) {
  return {"unusable_file", path.string() + " is not used: " + why};
}

}  // namespace refute
