#include "driver/problem/graders.h"

#include <algorithm>

#include "driver/compile/language.h"
#include "driver/compile/source_scan.h"
#include "driver/core/files.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

bool takes_companions(const Language* language) {
  return language != nullptr && (language->family == Family::c || language->tag == "java");
}

}  // namespace

void add_graders(SourceFile& program, const std::vector<std::string>& graders) {
  const Language* language = language_of_file(program.path);
  if (graders.empty() || !takes_companions(language) || !fs::is_regular_file(program.path)) return;
  const std::string source = read_file(program.path);
  if (always_has_main(source)) return;
  for (const std::string& grader : graders) {
    const bool is_included = contains(source, fs::path(grader).filename().string() + '"');
    const bool is_added = std::ranges::count(program.companions, grader) > 0;
    if (language_of_file(grader) == language && !is_included && !is_added)
      program.companions.push_back(grader);
  }
}

void add_named_companions(SourceFile& solution, const std::vector<std::string>& files) {
  const Language* language = language_of(solution);
  for (const std::string& file : files) {
    if (!fs::is_regular_file(file)) throw usage_error(fmt::format("--with {}: no such file", file));
    if (!takes_companions(language)) {
      throw usage_error("--with needs a solution in C, C++ or Java, and " + solution.path +
                        " is not one");
    }
    const Language* other = language_of_file(file);
    if (!takes_companions(other) || other->family != language->family) {
      throw usage_error(
          fmt::format("--with {}: it is not a source file in the language of {}. For a header, "
                      "give its folder with -I.",
                      file, solution.path));
    }
    solution.companions.push_back(file);
  }
}

}  // namespace refute
