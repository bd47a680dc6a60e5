// The tests that CPH, the extension of VS Code, saves as JSON in .cph/.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/problem.h"

namespace refute {

struct CphTest {
  std::string input;
  std::string answer;  // empty if none was given
};

// The tests in the text of a .prob file. Throws an Error that names `file`.
std::vector<CphTest> parse_cph(std::string_view text, const std::filesystem::path& file);

// The solution's tests, as files in the cache. Throws Error.
std::vector<Sample> cph_samples(const std::filesystem::path& solution);

}  // namespace refute
