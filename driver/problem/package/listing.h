// Lists the files in folders.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/core/files.h"
#include "driver/core/problem.h"

namespace refute {

inline Error problem_file_error(const std::string& message) {
  return {kExitUsage, Culprit::input, message};
}

// NAME.in, or NAME.IN as in the archives of older contests.
bool is_input_name(const fs::path& path);

// False, rather than an exception, for a path that cannot be reached.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);

// In natural order ("2" before "10"), without hidden ones; none if there is no such folder. The
// empty path is the current folder.
std::vector<fs::path> entries_of(const fs::path& folder);

// Every file in and under the folder, in the same order.
std::vector<fs::path> files_under(const fs::path& folder);

// Every NAME.in in and under the folder.
std::vector<Sample> samples_under(const fs::path& folder);

// Adds every NAME.in that is directly in the folder.
void add_samples_in(const fs::path& folder, std::vector<Sample>& samples);

// The input, with its answer file if there is one.
Sample sample_of(const fs::path& input);

// The folder's own name, even if the path is "." or ends in "/".
std::string name_of_folder(const fs::path& folder);

}  // namespace refute
