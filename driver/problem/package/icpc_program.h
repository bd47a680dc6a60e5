#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "driver/compile/source_file.h"

namespace refute {

// From a sequence such as "{{max_n}}" to its value.
using Constants = std::map<std::string, std::string>;

// Returns a program of an ICPC package (a file or a folder), or the reason why it cannot be used.
// If it uses a constant or the package's `include` folder, a complete copy is made in the cache.
std::variant<SourceFile, std::string> icpc_program(
    const std::filesystem::path& path, const Constants& constants,
    const std::optional<std::filesystem::path>& include);

}  // namespace refute
