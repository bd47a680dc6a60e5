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

// A program of an ICPC package, which is a file or a folder; or why it cannot be used. One that
// names a constant, or gets files from the package's `include` folder, is put together in the
// cache.
std::variant<SourceFile, std::string> icpc_program(
    const std::filesystem::path& path, const Constants& constants,
    const std::optional<std::filesystem::path>& include);

}  // namespace refute
