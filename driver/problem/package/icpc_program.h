#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "driver/compile/source_file.h"
#include "driver/problem/package/constants.h"
#include "driver/problem/package/icpc_submissions.h"

namespace refute {

// Returns a program of an ICPC package (a file or a folder), or the reason why it cannot be used.
// If it uses a constant or the package's `include` folder, a complete copy is made in the cache.
std::variant<SourceFile, std::string> icpc_program(
    const std::filesystem::path& path, const Constants& constants,
    const std::optional<std::filesystem::path>& include, const SubmissionRules& rules);

// A solution of the user's, with the files of `include` for its language. It stays where it is.
SourceFile with_included_files(SourceFile solution, const Constants& constants,
                               const std::filesystem::path& include);

}  // namespace refute
